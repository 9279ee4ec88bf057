#include "lambdavr/game/avatar/hands/collector.h"

#include <algorithm>
#include <cmath>

namespace fl::hands {
namespace {

constexpr float kTakeUnits = 14;
constexpr float kPullUnits = 160;

}  // namespace

// What is in reach comes first, and then what is most nearly pointed at.
void Collector::search(const Reaching& reaching, const Rules& rules, const server::Arms& arms) {
    constexpr float kPointingCosine = 0.978f;  // 12 degrees.
    constexpr size_t kMostTries = 3;
    const bool pulls = rules.pulls && !reaching.isNearUsable;
    const Vec3 aim = reaching.hand.fist(reaching.rig).pose.orientation * Vec3(1, 0, 0);
    const auto rankOf = [&](const server::Item& item) -> float {
        const float distance = glm::distance(item.point, hand_);
        if (distance <= kTakeUnits) return rules.takes ? distance - kTakeUnits - 1 : INFINITY;
        const float cosine = glm::dot(item.point - hand_, aim) / distance;
        return pulls && cosine > kPointingCosine ? 1 - cosine : INFINITY;
    };
    std::vector<server::Item> items = arms.itemsAround(hand_, pulls ? kPullUnits : kTakeUnits, rules.classes);
    std::erase_if(items, [&](const server::Item& item) { return std::isinf(rankOf(item)); });
    std::ranges::sort(items, {},
                      [&](const server::Item& item) { return std::pair(rankOf(item), item.entity.index); });
    items.resize(std::min(items.size(), kMostTries));
    const auto found = std::ranges::find_if(
        items, [&](const server::Item& item) { return arms.hasWayTo(reaching.head, item.point); });
    item_ = found != items.end() ? std::optional(*found) : std::nullopt;
    inReach_ = item_ && glm::distance(item_->point, hand_) <= kTakeUnits;
}

// At the fingertips, so that the wrist alone will do.
bool Collector::isFlicked(const Reaching& reaching) const {
    constexpr float kFlickMetresPerSecond = 1;
    const Vec3 velocity = reaching.hand.velocity(reaching.rig, {4, 0, 0}) / reaching.rig.unitsPerMetre;
    return velocity.z > kFlickMetresPerSecond ||
           glm::dot(velocity, hand_ - item_->point) >
               kFlickMetresPerSecond * glm::distance(hand_, item_->point);
}

// A door may have closed meanwhile.
Deed Collector::arrive(Vec3 head, server::Arms& arms) {
    if (!arms.hasWayTo(head, item_->point) || !arms.collect(item_->entity)) {
        stage_ = Stage::Returning;
        return Deed::Refused;
    }
    const Deed deed = inReach_ ? Deed::Took : Deed::Pulled;
    *this = {};
    return deed;
}

Deed Collector::steer(const Reaching& reaching, const Rules& rules, server::Arms& arms) {
    constexpr float kSearchSeconds = 0.1f;
    hand_ = reaching.inMap();
    if (stage_ == Stage::Searching) {
        untilSearchSeconds_ -= reaching.seconds;
        if (untilSearchSeconds_ > 0 && !reaching.begins) return Deed::None;
        untilSearchSeconds_ = kSearchSeconds;
        const bool wasInReach = inReach_;
        search(reaching, rules, arms);
        if (!item_ || !reaching.begins) return inReach_ && !wasInReach ? Deed::Reached : Deed::None;
        stage_ = inReach_ ? Stage::Coming : Stage::Gripped;
        return Deed::Gripped;
    }

    item_ = arms.itemOf(item_->entity);
    const float flightSeconds = inReach_ ? 0.1f : 0.35f;
    if (!item_ || glm::distance(item_->point, hand_) > 1.5f * kPullUnits) {
        *this = {};
    } else if (stage_ == Stage::Gripped) {
        stage_ = isFlicked(reaching) ? Stage::Coming : reaching.squeezes ? Stage::Gripped : Stage::Searching;
    } else {
        const float step = reaching.seconds / flightSeconds;
        flown_ = std::clamp(flown_ + (stage_ == Stage::Coming ? step : -step), 0.0f, 1.0f);
        if (stage_ == Stage::Coming && flown_ == 1) return arrive(reaching.head, arms);
        if (flown_ == 0) stage_ = Stage::Searching;
    }
    return Deed::None;
}

client::Displacement Collector::displacement() const {
    constexpr float kArcShare = 0.4f;
    if (flown_ == 0) return {};
    const Vec3 way = hand_ - item_->point;
    return {target(), way * flown_ + Vec3(0, 0, glm::length(way) * kArcShare * flown_ * (1 - flown_))};
}

void Collector::mark(const Marks& marks) const {
    if (stage_ == Stage::Gripped) marks.tether(hand_, item_->point);
}

}  // namespace fl::hands
