#include "lambdavr/game/avatar/hands/swing.h"

#include <algorithm>

#include "goldsrc/world/angles.h"

namespace fl::hands {
namespace {

constexpr float kSwingMetresPerSecond = 1.75f;
constexpr float kRestMetresPerSecond = 1;

// Along the shaft as it is now, then along the way that parts of it have come.
std::optional<server::Contact> sweep(const client::Fist& before, const client::Fist& now, Vec3 tip,
                                     const server::Arms& arms) {
    if (const auto contact = arms.trace(now.pose.position, now.toMap(tip))) return contact;
    for (const float share : {1.0f, 0.75f, 0.5f, 0.25f}) {
        if (const auto contact = arms.trace(before.toMap(tip * share), now.toMap(tip * share)))
            return contact;
    }
    return std::nullopt;
}

server::Aim blowAt(const server::Contact& contact, Vec3 grip, Vec3 swing) {
    constexpr float kDepthUnits = 0.5f;
    constexpr float kRunUpUnits = 8;
    const Vec3 way = contact.point - contact.normal * kDepthUnits - grip;
    const float reach = glm::length(way);
    const Vec3 direction = reach > kDepthUnits ? way / reach : swing;
    return {grip, grip + way - direction * kRunUpUnits, world::anglesOf(direction) * Vec3(-1, 1, 1)};
}

}  // namespace

Swing::Step Swing::follow(const TrackedHand& hand, const scene::Rig& rig, Vec3 tip,
                          const server::Arms& arms) {
    constexpr float kShortestUnits = 10;
    constexpr float kLongestUnits = 32;
    const float length = glm::length(tip);
    tip = (length > 0 ? tip / length : Vec3(1, 0, 0)) * std::clamp(length, kShortestUnits, kLongestUnits);

    const Vec3 velocity = hand.velocity(rig, tip) / rig.unitsPerMetre;
    const float speed = glm::length(velocity);
    if (speed < kRestMetresPerSecond || (direction_ && glm::dot(*direction_, velocity) < 0)) *this = {};

    Step step{.began = !direction_ && speed > kSwingMetresPerSecond};
    if (!direction_ && !step.began) return step;
    direction_ = velocity / speed;
    if (struck_) return step;
    const client::Fist fist = hand.fist(rig);
    if (const auto contact = sweep(hand.previousFist(rig), fist, tip, arms)) {
        struck_ = true;
        step.blow = blowAt(*contact, fist.pose.position, *direction_);
    }
    return step;
}

}  // namespace fl::hands
