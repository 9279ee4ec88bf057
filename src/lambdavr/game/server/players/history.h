// Where targets, doors, lifts and trains have lately been. A guest sees them in the past.
#pragma once

#include <deque>
#include <map>

#include "goldsrc/world/angles.h"
#include "lambdavr/game/server/state/entities.h"

namespace fl::server::inline FL_WIDTH {

class History {
public:
    static constexpr double kSeconds = 0.6;

    History(const Game& game, Entities& entities) : game_(game), entities_(entities) {}

    // After each frame.
    void record();
    void clear() { tracks_.clear(); }

    // Where a client showed it at that time. That is where it is, if it is new or has been teleported.
    world::Placement placementAt(const Edict& entity, double time) const;

    void forEachTarget(const auto& visit) const {
        for (const auto& [index, track] : tracks_)
            if (isTarget(entities_[index])) visit(entities_[index]);
    }

private:
    struct Sample {
        double time;
        world::Placement placement;
        Vec3 stride;  // The part of its last move that a monster made by itself.
    };

    struct Track {
        int serial = 0;
        float thinkTime = 0;
        Vec3 carried;
        std::deque<Sample> samples;  // Of changes only, and never none.
    };

    static bool isTarget(const Edict& entity);
    void extend(Track& track, const EntityVars& vars) const;

    const Game& game_;
    Entities& entities_;
    std::map<int, Track> tracks_;
    double recorded_ = 0;
};

}  // namespace fl::server::inline FL_WIDTH
