// Carries out a guest's commands for the acting player. A host and its guest's replica run this same code.
#pragma once

#include "lambdavr/game/server/arms.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/walker.h"

namespace fl::server::inline FL_WIDTH {

class GuestCommands {
public:
    GuestCommands(Engine& engine, Walker& walker, Arms& arms)
        : engine_(engine), walker_(walker), arms_(arms) {}

    // One of no milliseconds does only its step, haul and dash.
    void run(const protocol::NumberedCommand& command);

    // On the host, where a train has turned further than the guest has seen.
    void runForGuest(const protocol::NumberedCommand& command);

private:
    void moveByBody(const protocol::NumberedCommand& command);
    void useHands(const protocol::NumberedCommand& command);
    void keepReachable(Posture& posture) const;
    float allowedShare(float units);

    Engine& engine_;
    Walker& walker_;
    Arms& arms_;
};

}  // namespace fl::server::inline FL_WIDTH
