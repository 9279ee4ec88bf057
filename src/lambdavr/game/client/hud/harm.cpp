#include "lambdavr/game/client/hud/harm.h"

#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "goldsrc/files/encoding.h"
#include "lambdavr/game/client/effects/message_reader.h"
#include "lambdavr/game/client/hud/legibility.h"

namespace fl::hud {
namespace {

constexpr float kWoundSeconds = 1.5f;
constexpr size_t kMostWounds = 8;
constexpr Vec4 kBlood(1, 0.2f, 0.14f, 1);

}  // namespace

void Harm::receive(std::span<const uint8_t> message, Vec3 player, float time) {
    constexpr int kFromWithin =
        1 << 5 | 1 << 14;  // DMG_FALL and DMG_DROWN, whose source is the world's middle.
    constexpr float kNearestUnits = 12;
    effects::MessageReader in(message);
    const int armour = in.byte();
    const int health = in.byte();
    const int kinds = in.word();
    in.word();
    const Vec3 source = in.point();
    if (armour + health == 0) return;

    const bool hasDirection = !in.cutShort() && (kinds & kFromWithin) == 0 &&
                              glm::distance(Vec2(source), Vec2(player)) > kNearestUnits;
    const Wound wound{hasDirection ? std::optional(source) : std::nullopt, time};
    std::erase_if(wounds_, [&](const Wound& earlier) { return earlier.source == wound.source; });
    if (wounds_.size() == kMostWounds) wounds_.erase(wounds_.begin());
    wounds_.push_back(wound);
}

void Harm::follow(float health, float time) {
    time_ = time;
    std::erase_if(wounds_, [&](const Wound& wound) { return time > wound.time + kWoundSeconds; });
    hasLived_ |= health > 0;
    if (health > 0) diedAt_.reset();
    if (health <= 0 && hasLived_ && !diedAt_) diedAt_ = time;
}

// A ring round the view stands for the floor round the player, with ahead at the top.
void Harm::drawWound(Canvas& canvas, const Wound& wound, const Pose& head) const {
    constexpr float kRadius = 250;
    const float opacity = std::min((wound.time + kWoundSeconds - time_) * 2, 1.0f);
    if (!wound.source) {
        canvas.drawArc({.inner = kRadius - 3, .outer = kRadius + 9}, kPlate * opacity);
        return canvas.drawArc({.inner = kRadius, .outer = kRadius + 6}, kBlood * opacity);
    }
    const Vec2 right = head.orientation * Vec3(1, 0, 0);
    const Vec2 way = *wound.source - head.position;
    const float angle = std::atan2(glm::dot(way, right), glm::dot(way, Vec2(-right.y, right.x)));
    for (const auto& [rim, tint] : {std::pair(3.0f, kPlate), {0.0f, kBlood}}) {
        canvas.drawArc({{}, angle, 0.7f + 2 * rim / kRadius, kRadius - rim, kRadius + 14 + rim},
                       tint * opacity);
        const Vec2 tip = towards(angle) * (kRadius + 44 + 1.5f * rim);
        const float half = (22 + 1.5f * rim) / kRadius;
        canvas.fill(
            {towards(angle - half) * (kRadius + 14), tip, tip, towards(angle + half) * (kRadius + 14)},
            tint * opacity);
    }
}

float Harm::deathOpacity() const {
    return diedAt_ ? confine((time_ - *diedAt_) / 0.6f, 0.0f, 1.0f) : 0;
}

void Harm::draw(Canvas& canvas, const Pose& head, std::string_view input) const {
    for (const Wound& wound : wounds_) drawWound(canvas, wound, head);
    if (!isDead()) return;

    const float opacity = deathOpacity();
    const std::u32string advice =
        rules == protocol::Rules::Coop
            ? U"You will be back in a moment"
            : goldsrc::lettersOf(fl::format("To go on: {}", input.empty() ? "fire" : input));
    const std::u32string_view other = rules == protocol::Rules::Alone ? U"Or load a save from the menu" : U"";
    const int half = std::max({canvas.font().widthOf(advice), canvas.font().widthOf(other), 280}) / 2;
    canvas.drawPlate(Vec2(-half, -84), Vec2(half, other.empty() ? 28 : 72), 32, kPlate * opacity);
    const size_t title = canvas.quads().size();
    canvas.drawCentred(U"You died", {}, Vec4(lightened(kBlood), 1) * opacity);
    canvas.transform(title, 2, {0, -90});
    canvas.drawCentred(advice, {0, -4}, Vec4(opacity));
    canvas.drawCentred(other, {0, 40}, Vec4(0.7f, 0.7f, 0.7f, 1) * opacity);
}

scene::Fade Harm::veil(const scene::Picture& white) const {
    return {white, {0.25f, 0, 0}, 0.6f * deathOpacity()};
}

}  // namespace fl::hud
