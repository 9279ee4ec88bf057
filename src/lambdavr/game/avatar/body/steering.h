// Turns a push on the stick into the command that moves the player that way: on foot, in water and on trains.
#pragma once

#include "lambdavr/game/protocol/player_command.h"
#include "lambdavr/game/server/walker.h"

namespace fl::avatar {

// To the right and forward, in units a second.
inline Vec2 moveOf(const protocol::PlayerCommand& command) {
    return {command.rightMove, command.forwardMove};
}

// Sets the move and its direction bits.
void setMove(protocol::PlayerCommand& command, Vec2 move);

// Where a move leads in the map, for one who faces this way.
Vec2 inMap(Vec2 move, float yawDegrees);

class Steering {
public:
    // `command` has the stick's own move, and the head's angles. The stick is relative to `guideAngles`.
    void steer(protocol::PlayerCommand& command, Vec3 guideAngles, const server::Footing& footing);

private:
    void drive(protocol::PlayerCommand& command, bool steers);

    float lever_ = 0;  // Of a train: forward, back or neither.
};

}  // namespace fl::avatar
