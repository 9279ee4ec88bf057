#include "lambdavr/game/avatar/hands/wheel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"

namespace fl::hands {
namespace {

// On a HUD that is 480 high.
constexpr float kHudHeight = 480;
constexpr float kHubRadius = 112;
constexpr float kRimRadius = 232;
constexpr float kGap = 4;
constexpr Vec4 kShade(0.02f, 0.022f, 0.028f, 0.82f);
constexpr Vec4 kGlow(0.3f, 0.17f, 0.035f, 0.92f);

// It is ahead of the hand, so that a turn of the wrist serves as well as a move of the arm.
Vec3 pointerOf(const Pose& hand) {
    return hand * Vec3(0, 0, -0.2f);
}

// Clockwise from the top.
Vec2 towards(float radians) {
    return {std::sin(radians), -std::cos(radians)};
}

// A part of a ring, which leaves `gap` to its neighbours all along its sides.
void drawArc(Sign& sign, float middle, float span, float inner, float outer, float gap, Vec4 tint) {
    const int steps = static_cast<int>(span * 10) + 1;
    const auto point = [&](int step, float radius) {
        const float share = static_cast<float>(step) / static_cast<float>(steps) - 0.5f;
        return towards(middle + share * (span - (gap > 0 ? gap / radius : 0))) * radius;
    };
    for (int step = 0; step < steps; ++step)
        sign.fill({point(step, inner), point(step, outer), point(step + 1, outer), point(step + 1, inner)},
                  tint);
}

}  // namespace

Wheel::Wheel(std::vector<CarriedWeapon> weapons, const Pose& head, const Pose& hand, client::Client& client)
    : weapons_(std::move(weapons)) {
    for (const CarriedWeapon& weapon : weapons_)
        icons_.push_back(client.icon(fl::format("sprites/{}.txt", weapon.command), "weapon"));
    const Vec3 right = head.orientation * Vec3(1, 0, 0);
    toWheel_ = Pose{glm::angleAxis(std::atan2(-right.z, right.x), Vec3(0, 1, 0)), pointerOf(hand)}.inverse();
}

bool Wheel::follow(const Pose& hand) {
    constexpr float kRimMetres = 0.1f;
    constexpr float kStickiness = 0.6f;  // Of a sector from its middle, so that a tremor changes nothing.
    cursor_ = Vec2(toWheel_ * pointerOf(hand)) * Vec2(1, -1) / kRimMetres;
    cursor_ /= std::max(glm::length(cursor_), 1.0f);

    const auto count = static_cast<float>(weapons_.size());
    const float place = glm::fract(std::atan2(cursor_.x, -cursor_.y) / (2 * kPi)) * count;
    const size_t before = choice_;
    if (weapons_.empty() || glm::length(cursor_) < kHubRadius / kRimRadius) {
        choice_ = SIZE_MAX;
    } else if (!choice() ||
               std::abs(std::remainder(place - static_cast<float>(choice_), count)) > kStickiness) {
        choice_ = static_cast<size_t>(std::lround(place)) % weapons_.size();
    }
    return choice_ != before;
}

void Wheel::drawWeapon(Sign& sign, size_t index) const {
    constexpr float kLabelRadius = 180;
    constexpr float kWidestLabel = 96;
    const CarriedWeapon& weapon = weapons_[index];
    const float span = 2 * kPi / static_cast<float>(weapons_.size());
    const float middle = span * static_cast<float>(index);
    drawArc(sign, middle, span, kHubRadius + kGap, kRimRadius, kGap, index == choice_ ? kGlow : kShade);
    if (index == choice_) drawArc(sign, middle, span, kRimRadius - 4, kRimRadius, kGap, kAmber);
    if (weapon.inHand) drawArc(sign, middle, span, kHubRadius + kGap, kHubRadius + 2 * kGap, kGap, kChalk);

    // The sectors at the sides lie along the text, and so have more room for it.
    const Vec2 centre = towards(middle) * kLabelRadius;
    const float width =
        std::min(kWidestLabel, 0.85f * span * kLabelRadius / std::max(std::abs(std::cos(middle)), 0.1f));
    const Vec4 tint = weapon.isEmpty() ? kAlarm : index == choice_ ? kChalk : kAmber;
    if (icons_[index].picture.sprite != nullptr) {
        sign.icon(icons_[index], centre, {width, 40}, tint);
    } else {
        sign.text(weapon.title(), centre, {width, 16}, tint);
    }
}

void Wheel::drawHub(Sign& sign) const {
    drawArc(sign, 0, 2 * kPi, 0, kHubRadius, 0, kShade);
    const size_t shown =
        choice() ? choice_ : std::ranges::find(weapons_, true, &CarriedWeapon::inHand) - weapons_.begin();
    if (weapons_.empty()) sign.text("NO WEAPONS", {}, {170, 22}, kChalk);
    if (shown >= weapons_.size()) return;

    const CarriedWeapon& weapon = weapons_[shown];
    const float top = icons_[shown].picture.sprite != nullptr ? 14 : -14;
    sign.icon(icons_[shown], {0, -34}, {170, 45}, kAmber);
    sign.text(weapon.title(), {0, top}, {180, 24}, kChalk);
    sign.text(weapon.ammunition(), {0, top + 30}, {150, 22}, weapon.isEmpty() ? kAlarm : kAmber);
}

void Wheel::draw(Sign sign, scene::Hud& hud) const {
    for (size_t index = 0; index < weapons_.size(); ++index) drawWeapon(sign, index);
    drawHub(sign);
    sign.dot(cursor_ * (kRimRadius - 14), 6, kChalk);
    const float scale = hud.size.y / kHudHeight;
    sign.layOn(hud.quads, {hud.size / 2.0f, 0}, {scale, 0, 0}, {0, scale, 0});
}

}  // namespace fl::hands
