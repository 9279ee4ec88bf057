// The state of the game, for a dump.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/math.h"

namespace fl::link {

struct Report {
    struct Entity {
        int index = 0;
        std::string classname;
        Vec3 origin;
        Box bounds;
        float health = 0;
    };

    // In the map.
    struct Player {
        int slot = 0;
        std::string name;
        Vec3 origin;
        Pose head;
        std::array<std::optional<Pose>, 2> hands;  // Left and right.
    };

    // A guest's, since it joined.
    struct Prediction {
        uint32_t frames = 0;
        uint32_t corrected = 0;
    };

    std::string map;
    Vec3 playerOrigin;
    float playerHealth = 0;
    std::string playerWeapon;
    std::vector<Entity> entities;
    uint64_t stateHash = 0;
    std::vector<Player> players;  // Empty in a game alone.
    Prediction prediction;
};

}  // namespace fl::link
