// The commands that a guest has run and its host has not, and what to do when the host disagrees.
#pragma once

#include "lambdavr/game/server/replica.h"
#include "lambdavr/game/together/timeline.h"

namespace fl::together {

class Prediction {
public:
    // After a command has first been run, and the level has moved on.
    void add(protocol::NumberedCommand command, const protocol::MoveState& outcome);

    // Puts the player where the newest moment and the later commands leave them, if that is not where they
    // are. The level is shown at `viewMs`. Throws if the moment is of a command that there has not been.
    void reconcile(server::Replica& replica, const Timeline& timeline, int64_t viewMs);

    std::span<const protocol::NumberedCommand> unconfirmed() const { return commands_; }

    // Whether the player has been put anywhere yet.
    bool hasBegun() const { return confirmed_.has_value(); }

private:
    void confirmUpTo(uint32_t number);

    uint32_t lastConfirmed_ = 0;
    std::optional<protocol::MoveState> confirmed_;  // What was foretold for that command.
    std::vector<protocol::NumberedCommand> commands_;
    std::vector<protocol::MoveState> outcomes_;
};

}  // namespace fl::together
