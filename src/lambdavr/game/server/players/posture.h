// Where the wearer's hands are for one frame, and what came of it. Plain data, in the map's space.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/base/math.h"

namespace fl::server {

// With the shell's wildcards, in any letter case.
bool fitsAny(const std::vector<std::string>& patterns, const char* name);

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
};

struct Outcome {
    bool launched = false;  // A projectile.
    bool searched = false;  // For something to use. A game that is reloading does not.
};

}  // namespace fl::server
