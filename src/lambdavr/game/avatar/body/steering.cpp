#include "lambdavr/game/avatar/body/steering.h"

#include <cmath>

#include "goldsrc/abi/constants.h"
#include "goldsrc/world/angles.h"
#include "lambdavr/game/avatar/controls/controls.h"

namespace fl::avatar {

namespace button = abi::button;

void setMove(protocol::PlayerCommand& command, Vec2 move) {
    constexpr int kDirections = button::kForward | button::kBack | button::kMoveLeft | button::kMoveRight;
    command.rightMove = move.x;
    command.forwardMove = move.y;
    command.buttons = static_cast<uint16_t>((command.buttons & ~kDirections) | directionBits(move));
}

Vec2 inMap(Vec2 move, float yawDegrees) {
    const world::Directions directions = world::directionsOf({0, yawDegrees, 0});
    return Vec2(directions.right * move.x + directions.forward * move.y);
}

void Steering::steer(protocol::PlayerCommand& command, Vec3 guideAngles, const server::Footing& footing) {
    if (footing.driving) return drive(command, footing.steers);
    lever_ = 0;

    const Vec2 move = moveOf(command);
    if (move == Vec2(0)) return;
    const Vec2 wish = inMap(move, guideAngles.y);
    constexpr int kLongJump = button::kJump | button::kDuck;
    if (footing.swimming || footing.passesWalls) {
        command.viewAngles = guideAngles;
    } else if (footing.grounded && (command.buttons & kLongJump) == kLongJump) {
        // The long jump goes where the view points, and falls short if that is not level.
        command.viewAngles = {0, world::yawOf({wish, 0}), 0};
        setMove(command, {0, glm::length(move)});
    } else if (guideAngles.y != command.viewAngles.y) {
        const float yaw = command.viewAngles.y;
        setMove(command, {glm::dot(wish, inMap({1, 0}, yaw)), glm::dot(wish, inMap({0, 1}, yaw))});
    }
}

// Each press of forward or back shifts a gear, so a trembling thumb must make only one. A step to the side
// would let go of the controls.
void Steering::drive(protocol::PlayerCommand& command, bool steers) {
    constexpr float kShiftsUnitsPerSecond = 60;
    constexpr float kRestsUnitsPerSecond = 5;
    const Vec2 move = moveOf(command);
    if (move.y * lever_ < kRestsUnitsPerSecond) lever_ = 0;
    if (std::abs(move.y) > kShiftsUnitsPerSecond) lever_ = glm::sign(move.y);
    if (!steers) setMove(command, {0, lever_});
}

}  // namespace fl::avatar
