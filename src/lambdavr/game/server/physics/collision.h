// Traces through the world and all its entities, with the game's rules on what stops what.
#pragma once

#include "lambdavr/game/server/physics/shapes.h"
#include "lambdavr/game/server/state/entities.h"

namespace fl::server::inline FL_WIDTH {

// Steeper than this and it is a wall.
constexpr float kFloorNormalZ = 0.7f;

enum class Obstacles {
    All,
    AllForMissile,  // Monsters count as if the mover were 30 units wide.
    Brushes,        // No monsters, though crates still count.
    Permanent,      // The world, and brushes that can never move or break.
};

struct Mover {
    Box bounds;                // About the moving point.
    Edict* ignored = nullptr;  // With its owner, and all that it owns.
    Obstacles obstacles = Obstacles::All;
    bool throughGlass = false;
    bool stoppedByMonsterClip = false;

    static Mover of(Edict& entity, Obstacles obstacles = Obstacles::All) {
        return {entity.vars.bounds, &entity, obstacles, false, hasAny(entity.vars, flag::kMonsterClip)};
    }
};

struct Hit : world::Trace {
    Edict* entity = nullptr;  // What stopped it, or what it started in.
};

// All that a box passes through on a straight move, with a margin.
inline Box sweptBounds(const Box& mover, Vec3 start, Vec3 end) {
    return Box{glm::min(start, end) + mover.min, glm::max(start, end) + mover.max}.grownBy(1);
}

class Collision {
public:
    Collision(Game& game, Entities& entities, Shapes& shapes)
        : game_(game), entities_(entities), shapes_(shapes) {}

    Hit trace(const Mover& mover, Vec3 start, Vec3 end);

    // Whether the mover overlaps that one entity, and would be stopped by it.
    bool isInside(const Mover& mover, Vec3 point, Edict& obstacle);

    // One of abi::contents, from the world and from brush entities such as water.
    int contentsWithCurrents(Vec3 point);
    int contentsAt(Vec3 point) { return withoutCurrent(contentsWithCurrents(point)); }

    static bool isCurrent(int contents) {
        return contents <= abi::contents::kCurrentEast && contents >= abi::contents::kCurrentDown;
    }
    static int withoutCurrent(int contents) { return isCurrent(contents) ? abi::contents::kWater : contents; }

    // Whether two entities' groups let them meet, by the rule that the game last chose.
    bool groupsMeet(const Edict& one, const Edict& other) const;
    void setGroupsMeetWhenDisjoint(bool disjoint) { groupsMeetWhenDisjoint_ = disjoint; }

    // Puts a trace where the library looks for the latest one.
    void publish(const Hit& hit);

private:
    bool stops(Edict& obstacle, const Mover& mover) const;

    Game& game_;
    Entities& entities_;
    Shapes& shapes_;
    bool groupsMeetWhenDisjoint_ = false;
};

}  // namespace fl::server::inline FL_WIDTH
