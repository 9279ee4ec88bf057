#include "lambdavr/game/client/entities/joints.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

namespace fl::client {
namespace {

Vec3 unitOf(Vec3 vector) {
    return vector / std::max(glm::length(vector), 1e-6f);
}

// The other side of a right triangle.
float sideOf(float hypotenuse, float side) {
    return std::sqrt(std::max(hypotenuse * hypotenuse - side * side, 0.0f));
}

}  // namespace

void Joints::move(const BoneSet& bones, const Pose& change) {
    for (size_t bone = 0; bone < humanoid_.branches.size(); ++bone) {
        if (bones[bone]) bones_[bone] = change * bones_[bone];
    }
}

void Joints::turn(int bone, Quat rotation) {
    move(humanoid_.branches[bone], {rotation, at(bone) - rotation * at(bone)});
}

void Joints::place(int bone, const Pose& pose) {
    const Quat rotation = glm::normalize(pose.orientation * glm::conjugate(bones_[bone].orientation));
    move(humanoid_.branches[bone], {rotation, pose.position - rotation * at(bone)});
}

void Joints::twist(float degrees) {
    for (const int bone : humanoid_.spine) {
        const float share = glm::radians(degrees) / static_cast<float>(humanoid_.spine.size());
        turn(bone, glm::angleAxis(share, Vec3(0, 0, 1)));
    }
}

std::optional<float> Joints::shoulderYaw() const {
    const auto& [left, right] = humanoid_.arms;
    if (!left || !right) return std::nullopt;
    const Vec3 across = at(left->root) - at(right->root);
    return glm::degrees(std::atan2(-across.x, across.y));
}

// Who leans takes their hips part of the way, and who stoops pushes them back.
Vec3 Joints::waistFor(Vec3 head, Vec3 forward) const {
    constexpr float kFollowedShare = 0.4f;
    constexpr float kBackwardShare = 0.45f;
    constexpr float kLowestUnits = 9;  // Above the ankles.
    const Vec3 waist = at(humanoid_.spine.front());
    const Vec3 shift = head - at(*humanoid_.head);
    const float length = glm::distance(waist, at(*humanoid_.head));
    float floor = INFINITY;
    float slack = INFINITY;
    for (const std::optional<Humanoid::Limb>& leg : humanoid_.legs) {
        const Vec3 hip = at(leg->root);
        const Vec3 knee = at(leg->middle);
        const Vec3 foot = at(leg->end);
        floor = std::min(floor, foot.z);
        slack =
            std::min(slack, glm::distance(hip, knee) + glm::distance(knee, foot) - glm::distance(hip, foot));
    }

    const Vec3 wished = waist + shift * Vec3(kFollowedShare, kFollowedShare, 1) +
                        forward * (kBackwardShare * std::min(shift.z, 0.0f));
    const Vec3 away = unitOf(wished - head);
    const float height = std::max(head.z + away.z * length, floor + kLowestUnits);
    const Vec3 level = unitOf(away * Vec3(1, 1, 0)) * sideOf(length, head.z - height);
    return {Vec2(head + level), std::min(height, waist.z + slack + 1)};
}

void Joints::bringHeadTo(Vec3 target, Vec3 forward) {
    if (humanoid_.spine.empty()) return move(BoneSet().set(), {.position = target - at(*humanoid_.head)});

    const int waist = humanoid_.spine.front();
    const std::array feet{bones_[humanoid_.legs[0]->end], bones_[humanoid_.legs[1]->end]};
    move(BoneSet().set(), {.position = waistFor(target, forward) - at(waist)});
    turn(waist, Quat(at(*humanoid_.head) - at(waist), target - at(waist)));
    for (size_t side = 0; side < feet.size(); ++side) {
        const Humanoid::Limb& leg = *humanoid_.legs[side];
        const Vec3 bend = at(leg.middle) - (at(leg.root) + at(leg.end)) / 2.0f;
        reach(leg, feet[side], bend + forward * 2.0f);
    }
}

void Joints::reach(const Humanoid::Limb& limb, const Pose& target, Vec3 outward) {
    const Vec3 root = at(limb.root);
    const float upper = glm::distance(root, at(limb.middle));
    const float lower = glm::distance(at(limb.middle), at(limb.end));
    const float distance = glm::distance(root, target.position);
    const float span = std::max({std::min(distance, upper + lower), std::abs(upper - lower), 1e-3f});
    const Vec3 along = unitOf(target.position - root);
    const Vec3 out = unitOf(outward - along * glm::dot(outward, along));
    const float toJoint = (upper * upper - lower * lower + span * span) / (2 * span);
    const Vec3 axis = unitOf(along * toJoint + out * sideOf(upper, toJoint));
    turn(limb.root, Quat(at(limb.middle) - root, axis));

    // The joint keeps the hinge that its animation gave it. A straight one shows none.
    const Vec3 hinge = glm::cross(axis, unitOf(at(limb.end) - at(limb.middle)));
    const Vec3 wanted = glm::cross(out, along);
    if (glm::length(hinge) > 0.05f) {
        const float roll = std::atan2(glm::dot(glm::cross(hinge, wanted), axis), glm::dot(hinge, wanted));
        turn(limb.root, glm::angleAxis(roll, axis));
    }
    const Vec3 forearm = unitOf(target.position - at(limb.middle));
    turn(limb.middle, Quat(at(limb.end) - at(limb.middle), forearm));
    move(humanoid_.branches[limb.middle], {.position = along * (std::max(distance - span, 0.0f) / 2)});

    // The forearm takes half of the wrist's roll, or the skin there would be wrung thin.
    const Quat left = target.orientation * glm::conjugate(bones_[limb.end].orientation);
    const float sine = glm::dot(Vec3(left.x, left.y, left.z), forearm);
    turn(limb.middle, glm::angleAxis(std::atan2(left.w < 0 ? -sine : sine, std::abs(left.w)), forearm));
    place(limb.end, target);
}

}  // namespace fl::client
