#include "lambdavr/game/avatar/hands/wheel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"

namespace fl::hands {
namespace {

// On a HUD that is 480 high.
constexpr float kHudHeight = 480;
constexpr float kHubRadius = 134;
constexpr float kRimRadius = 278;
constexpr float kGap = 6;
constexpr Vec4 kGlow(0.24f, 0.13f, 0.02f, 1);
constexpr Vec4 kRim(0.3f, 0.31f, 0.34f, 1);

// It is ahead of the hand, so that a turn of the wrist serves as well as a move of the arm.
Vec3 pointerOf(const Pose& hand) {
    return hand * Vec3(0, 0, -0.2f);
}

}  // namespace

Wheel::Wheel(std::vector<CarriedWeapon> weapons, const Pose& head, const Pose& hand, client::Client& client)
    : weapons_(std::move(weapons)) {
    for (const CarriedWeapon& weapon : weapons_)
        icons_.emplace_back(client.icon(fl::format("sprites/{}.txt", weapon.command), "weapon"));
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
    constexpr float kLabelRadius = 214;
    constexpr float kWidestLabel = 108;
    const CarriedWeapon& weapon = weapons_[index];
    const float span = 2 * kPi / static_cast<float>(weapons_.size());
    const float middle = span * static_cast<float>(index);
    const auto arc = [&](float inner, float outer, Vec4 tint, float gap = kGap) {
        sign.arc({{}, middle, span, inner, outer, gap}, tint);
    };
    arc(kHubRadius + kGap, kRimRadius, index == choice_ ? kGlow : hud::kPlate);
    arc(kRimRadius - (index == choice_ ? 5 : 1.5f), kRimRadius, index == choice_ ? kAmber : kRim);
    if (weapon.inHand) arc(kHubRadius + 16, kHubRadius + 20, kChalk, 4 * kGap);

    // The sectors at the sides lie along the text, and so have more room for it.
    const Vec2 centre = hud::towards(middle) * kLabelRadius;
    const float width =
        std::min(kWidestLabel, 0.74f * span * kLabelRadius / std::max(std::abs(std::cos(middle)), 0.1f));
    const Vec4 tint = weapon.isEmpty() ? kAlarm : kChalk;
    if (icons_[index].exists()) {
        sign.icon(icons_[index], centre, {width, 38}, tint);
    } else {
        sign.text(weapon.title(), centre, {width, 20}, tint);
    }
}

void Wheel::drawHub(Sign& sign) const {
    sign.arc({.outer = kHubRadius}, hud::kPlate);
    const size_t shown =
        choice() ? choice_ : std::ranges::find(weapons_, true, &CarriedWeapon::inHand) - weapons_.begin();
    if (weapons_.empty()) sign.text("NO WEAPONS", {}, {200, 26}, kChalk);
    if (shown >= weapons_.size()) return;

    const CarriedWeapon& weapon = weapons_[shown];
    const Vec2 rows = icons_[shown].exists() ? Vec2(24, 60) : Vec2(-24, 24);  // The cursor starts at 0.
    sign.icon(icons_[shown], {0, -42}, {180, 64}, kChalk);
    sign.text(weapon.title(), {0, rows[0]}, {220, 28}, kChalk);
    sign.text(weapon.ammunition(), {0, rows[1]}, {170, 28}, weapon.isEmpty() ? kAlarm : kAmber);
}

void Wheel::draw(Sign sign, scene::Hud& hud) const {
    for (size_t index = 0; index < weapons_.size(); ++index) drawWeapon(sign, index);
    drawHub(sign);
    sign.dot(cursor_ * (kRimRadius - 14), 8, kAmber);
    const float scale = hud.size.y / kHudHeight;
    sign.layOn(hud.quads, {hud.size / 2.0f, 0}, {scale, 0, 0}, {0, scale, 0});
}

}  // namespace fl::hands
