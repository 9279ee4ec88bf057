#include "lambdavr/game/avatar/hands/wheel.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/base/text.h"
#include "lambdavr/game/client/hud/legibility.h"

namespace fl::hands {
namespace {

// On a HUD that is 480 high.
constexpr float kHudHeight = 480;
constexpr float kHubRadius = 134;
constexpr float kRimRadius = 278;
constexpr float kGap = 6;
constexpr Vec4 kGlow(0.24f, 0.13f, 0.02f, 1);
constexpr Vec4 kRim(0.3f, 0.31f, 0.34f, 1);
constexpr float kIconLevel = 220;  // The mean of an icon's light, once it is brightened.

// It is ahead of the hand, so that a turn of the wrist serves as well as a move of the arm.
Vec3 pointerOf(const Pose& hand) {
    return hand * Vec3(0, 0, -0.2f);
}

int levelOf(const goldsrc::IndexedImage& image, IVec2 texel) {
    const goldsrc::Rgb8 colour = image.palette[image.indices[texel.y * image.width + texel.x]];
    return std::max({colour.r, colour.g, colour.b});
}

}  // namespace

Wheel::Icon::Icon(const client::Client::Icon& whole) : part(whole) {
    if (!exists()) return;
    const goldsrc::IndexedImage& image = whole.picture.image();
    const IVec2 first = glm::max(whole.corner, 0);
    const IVec2 end = glm::min(whole.corner + whole.size, IVec2(image.width, image.height));
    const auto forEachTexel = [&](const auto& visit) {
        for (int y = first.y; y < end.y; ++y)
            for (int x = first.x; x < end.x; ++x) visit(IVec2(x, y), levelOf(image, {x, y}));
    };
    int peak = 0;
    forEachTexel([&](IVec2, int level) { peak = std::max(peak, level); });

    IVec2 min = end;
    IVec2 max = first;
    int sum = 0;
    int count = 0;
    forEachTexel([&](IVec2 texel, int level) {
        if (level * 3 <= peak) return;
        min = glm::min(min, texel);
        max = glm::max(max, texel + 1);
        sum += level;
        ++count;
    });
    if (count == 0) return;
    part.corner = min;
    part.size = max - min;
    gain = std::min(kIconLevel * static_cast<float>(count) / static_cast<float>(sum), 4.0f);
}

// A tint cannot brighten, but adding again can.
void Wheel::Icon::draw(Sign& sign, Vec2 centre, Vec2 room, Vec4 tint) const {
    const int times = static_cast<int>(std::ceil(gain));
    for (int time = 0; time < times; ++time)
        sign.icon(part, centre, room, tint * gain / static_cast<float>(times));
}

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
    const auto arc = [&](float inner, float outer, Vec4 tint) {
        sign.arc({{}, middle, span, inner, outer, kGap}, tint);
    };
    arc(kHubRadius + kGap, kRimRadius, index == choice_ ? kGlow : hud::kPlate);
    arc(kRimRadius - (index == choice_ ? 5 : 1.5f), kRimRadius, index == choice_ ? kAmber : kRim);
    if (weapon.inHand) arc(kHubRadius + kGap, kHubRadius + kGap + 4, kChalk);

    // The sectors at the sides lie along the text, and so have more room for it.
    const Vec2 centre = hud::towards(middle) * kLabelRadius;
    const float width =
        std::min(kWidestLabel, 0.74f * span * kLabelRadius / std::max(std::abs(std::cos(middle)), 0.1f));
    const Vec4 tint = weapon.isEmpty() ? kAlarm : kChalk;
    if (icons_[index].exists()) {
        icons_[index].draw(sign, centre, {width, 38}, tint);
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
    const float top = icons_[shown].exists() ? 22 : -16;
    icons_[shown].draw(sign, {0, -42}, {180, 64}, kChalk);
    sign.text(weapon.title(), {0, top}, {220, 28}, kChalk);
    sign.text(weapon.ammunition(), {0, top + 36}, {170, 28}, weapon.isEmpty() ? kAlarm : kAmber);
}

void Wheel::draw(Sign sign, scene::Hud& hud) const {
    for (size_t index = 0; index < weapons_.size(); ++index) drawWeapon(sign, index);
    drawHub(sign);
    sign.dot(cursor_ * (kRimRadius - 14), 8, kAmber);
    const float scale = hud.size.y / kHudHeight;
    sign.layOn(hud.quads, {hud.size / 2.0f, 0}, {scale, 0, 0}, {0, scale, 0});
}

}  // namespace fl::hands
