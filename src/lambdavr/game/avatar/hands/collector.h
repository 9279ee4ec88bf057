// One hand taking an item that it reaches, or pulling one that it points at. The item only seems to fly to
// the hand, so one that the game refuses, or a save made meanwhile, has it still in its place.
#pragma once

#include "lambdavr/game/avatar/hands/gesture.h"
#include "lambdavr/game/server/arms.h"

namespace fl::hands {

class Collector {
public:
    struct Rules {
        const std::vector<std::string>& classes;
        bool takes = true;
        bool pulls = true;
    };

    Deed steer(const Reaching& reaching, const Rules& rules, server::Arms& arms);

    // The entity that a squeeze would get, or has got. 0 for none.
    int target() const { return item_ ? item_->entity.index : 0; }
    client::Displacement displacement() const;
    void mark(const Marks& marks) const;

private:
    enum class Stage { Searching, Gripped, Coming, Returning };

    void search(const Reaching& reaching, const Rules& rules, const server::Arms& arms);
    bool isFlicked(const Reaching& reaching) const;
    Deed arrive(Vec3 head, server::Arms& arms);

    Stage stage_ = Stage::Searching;
    std::optional<server::Item> item_;
    bool inReach_ = false;
    float untilSearchSeconds_ = 0;
    float flown_ = 0;  // Of the way to the hand.
    Vec3 hand_;
};

}  // namespace fl::hands
