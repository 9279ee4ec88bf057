// Where the wearer's head and hands are for one frame. Plain data, in the map's space.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/math.h"

namespace fl::protocol {

// Stays true to its entity when the slot is used again.
struct EntityHandle {
    int index = 0;
    int serial = 0;

    bool operator==(const EntityHandle&) const = default;
};

struct Aim {
    Vec3 grip;
    Vec3 muzzle;
    Vec3 angles;

    // What the weapon launches is moved to the muzzle, if its class fits one of these patterns.
    std::vector<std::string> projectiles{"*"};
    std::optional<Vec3> throwVelocity{};  // Relative to the player. It replaces the game's.
};

struct Posture {
    Vec3 head;
    std::optional<Aim> aim;  // Without it the head aims.

    // All that the game may find when it looks for something to use, best first. Without it, it looks where
    // the weapon points.
    std::optional<std::vector<EntityHandle>> inReach;

    // For other players to see.
    Vec3 headAngles;
    std::optional<Pose> otherHand;
    uint8_t weaponHand = 1;  // 0 is the left.
};

}  // namespace fl::protocol
