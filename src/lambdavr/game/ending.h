// Half-Life, unlike its expansions, never tells the engine that it is over. Its last title is the only sign.
#pragma once

#include "lambdavr/game/protocol/snapshot.h"

namespace fl::game {

class Ending {
public:
    // Call it with each snapshot. True once, when the last title has had time to be read.
    bool comes(const protocol::Snapshot& snapshot);

private:
    uint32_t level_ = 0;
    std::optional<double> time_;
};

}  // namespace fl::game
