// The state of the game, for a dump.
#pragma once

#include <cstdint>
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

    std::string map;
    Vec3 playerOrigin;
    float playerHealth = 0;
    std::string playerWeapon;
    std::vector<Entity> entities;
    uint64_t stateHash = 0;
};

}  // namespace fl::link
