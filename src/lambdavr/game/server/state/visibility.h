// Which entities might be seen from where, by the map's potentially visible sets.
#pragma once

#include <optional>

#include "goldsrc/world/visibility.h"
#include "lambdavr/game/server/state/entities.h"

namespace fl::server::inline FL_WIDTH {

class Visibility {
public:
    explicit Visibility(Entities& entities) : entities_(entities) {}

    void beginLevel(const goldsrc::Bsp& map);
    void endLevel();

    // The set for the player's view, to pass to `isInSet`. Valid until the next call.
    uint8_t* viewSetAround(Vec3 origin);

    // Any set but the view's holds everything.
    bool isInSet(const Edict& entity, const uint8_t* set);

    // A player from whose place it might be seen, or else the world.
    Edict& clientVisibleTo(const Edict& viewer);

    // The first of a list through EntityVars::chain, which ends with the world.
    Edict& chainVisibleTo(const Edict& viewer);

private:
    // The leaves that an entity touches, found when they are first needed after it has moved.
    struct Footprint {
        Box bounds{Vec3(1), Vec3(0)};  // Matches no entity's.
        uint64_t viewNumber = 0;       // Of the view that the next is the answer for.
        bool inView = false;
        size_t count = 0;
        size_t turn = 0;  // Of the players, as the entity looks for one.
        std::array<int, 64> leaves{};
    };

    struct Sight {
        world::LeafSet leaves;
        int from = -1;
    };

    struct Level {
        const goldsrc::Bsp& map;
        world::LeafSet view{map};
        world::LeafSet scratch{map};
        uint64_t viewNumber = 1;      // It rises when `view` changes.
        std::vector<Sight> sights{};  // By slot, from 1.
        std::vector<Footprint> footprints{};
    };

    bool sees(const Edict& player, int leaf);
    Footprint& footprintOf(const Edict& entity);
    static bool touches(const Footprint& footprint, const world::LeafSet& set);

    Entities& entities_;
    std::optional<Level> level_;
    uint8_t viewToken_ = 0;  // Stands for the set, which a library has no way to read.
};

}  // namespace fl::server::inline FL_WIDTH
