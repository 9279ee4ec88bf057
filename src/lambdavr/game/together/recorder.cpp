#include "lambdavr/game/together/recorder.h"

#include "lambdavr/game/protocol/wire/command_rows.h"

namespace fl::together {

Vec3 Recorder::run(const protocol::NumberedCommand& part) {
    const Vec3 from = footing().origin;
    replica_.run(part, server::Replica::Run::First);
    return footing().origin - from;
}

Vec2 Recorder::slide(Vec2 offset, Vec2 pace) {
    constexpr float kUnhinderedUnits = 0.01f;
    if (!isOpen) return {};
    next.step = Vec2(wire::roundedMove({offset, 0}));
    const Vec2 moved(run({.step = next.step}));
    if (glm::distance(moved, next.step) > kUnhinderedUnits) next.pace = pace;
    return moved;
}

Vec3 Recorder::haul(Vec3 offset) {
    if (!isOpen) return {};
    next.haul = wire::roundedMove(offset);
    return run({.haul = next.haul});
}

void Recorder::fastForwardTo(Vec2 goal, uint16_t buttons, Arrival arrival) {
    if (!isOpen) return;
    next.dash = {Vec2(wire::roundedMove({goal - Vec2(footing().origin), 0})),
                 (buttons & abi::button::kDuck) != 0, arrival == Arrival::KeepRunning};
    run({.dash = next.dash});
}

void Recorder::pose(const server::Posture& posture) {
    const Vec3 origin = footing().origin;
    server::Posture& relative = next.posture.emplace(posture);
    relative.head -= origin;
    if (relative.otherHand) relative.otherHand->position -= origin;
    if (!relative.aim) return;
    relative.aim->grip -= origin;
    relative.aim->muzzle -= origin;
}

// Only the host's game can say whether it is wanted. If it is not, it is soon seen again.
bool Recorder::collect(server::EntityHandle item) {
    if (isOpen) next.collected.push_back(item);
    return isOpen;
}

}  // namespace fl::together
