#include "lambdavr/game/server/guest_commands.h"

#include <algorithm>
#include <cmath>

#include "lambdavr/game/protocol/placements.h"
#include "lambdavr/game/server/party/orders.h"

namespace fl::server::inline FL_WIDTH {
namespace {

using protocol::Allowance;
using protocol::NumberedCommand;

// What a tall player can do, at a world scale of 60 units to the metre.
constexpr float kLeanUnits = 32;
constexpr float kHighestHeadUnits = 90;  // Above the hull's middle.
constexpr float kArmUnits = 64;          // From the head.
constexpr float kWeaponUnits = 56;
constexpr float kGraspUnits = 56;  // From a hand. The avatar lets go at 40, and a person may have walked on.
constexpr float kPullUnits = 240;
constexpr float kDashUnits = 360;
constexpr float kThrowUnitsPerSecond = 1500;
constexpr float kPaceUnitsPerSecond = 150;
constexpr float kStepUnitsPerSecond = 80;
constexpr float kHaulCost = 0.4f;  // A ladder is climbed faster than a room is crossed.

template <typename Vector>
Vector atMost(Vector vector, float length) {
    const float actual = glm::length(vector);
    return actual > length ? vector * (length / actual) : vector;
}

Vec3 within(Vec3 point, float reach, Vec3 from) {
    return from + atMost(point - from, reach);
}

Posture inMap(Posture posture, const EntityVars& player) {
    const Vec3 head(atMost(Vec2(posture.head), kLeanUnits),
                    confine(posture.head.z, player.bounds.min.z, kHighestHeadUnits));
    posture.head = player.origin + head;
    if (posture.otherHand)
        posture.otherHand->position = player.origin + within(posture.otherHand->position, kArmUnits, head);
    if (std::optional<Aim>& aim = posture.aim) {
        const Vec3 grip = within(aim->grip, kArmUnits, head);
        aim->muzzle = player.origin + within(aim->muzzle, kWeaponUnits, grip);
        aim->grip = player.origin + grip;
        if (aim->throwVelocity) aim->throwVelocity = atMost(*aim->throwVelocity, kThrowUnitsPerSecond);
    }
    return posture;
}

void turn(NumberedCommand& command, float degrees) {
    const auto turnVector = [&](Vec3& vector) { vector = protocol::turned(vector, degrees); };
    const auto turnLevel = [&](Vec2& vector) { vector = Vec2(protocol::turned({vector, 0}, degrees)); };
    command.input.viewAngles.y += degrees;
    turnLevel(command.step);
    turnLevel(command.pace);
    if (command.haul) turnVector(*command.haul);
    if (command.dash) turnLevel(command.dash->way);
    if (!command.posture) return;

    Posture& posture = *command.posture;
    turnVector(posture.head);
    posture.headAngles.y += degrees;
    if (posture.otherHand)
        posture.otherHand = Pose{world::orientationOf({0, degrees, 0}), {}} * *posture.otherHand;
    if (std::optional<Aim>& aim = posture.aim) {
        turnVector(aim->grip);
        turnVector(aim->muzzle);
        aim->angles.y += degrees;
        if (aim->throwVelocity) turnVector(*aim->throwVelocity);
    }
}

}  // namespace

void GuestCommands::runForGuest(const NumberedCommand& command) {
    Player& player = engine_.player();
    const double now = engine_.game.time;
    player.lagSeconds = std::clamp(now - static_cast<double>(command.viewMs) / 1000, 0.0, History::kSeconds);
    const Edict* carrier = player.carrier();
    const float seenYaw =
        carrier ? engine_.history.placementAt(*carrier, now - player.lagSeconds).angles.y : 0;
    if (!carrier || seenYaw == carrier->vars.angles.y) return run(command);

    NumberedCommand turned = command;
    turn(turned, world::angleBetween(seenYaw, tamed(carrier->vars.angles.y)));
    run(turned);
}

void GuestCommands::run(const NumberedCommand& command) {
    Player& player = engine_.player();

    // A guest turns with its train by itself.
    if (player.entity.vars.fixAngle == abi::FixAngle::AddYaw) player.takeForcedTurn();
    moveByBody(command);
    if (command.ms == 0) return;

    if (!engine_.game.isReplica) useHands(command);
    if (command.input.impulse != 0 && guestMaySend(engine_, command.input.impulse))
        player.sendImpulse(command.input.impulse);
    engine_.game.step = static_cast<float>(command.ms) / 1000;
    player.run(command.input, command.number);

    int32_t& steps = player.allowance.stepSixteenths;
    steps = std::min(steps + static_cast<int>(kStepUnitsPerSecond * 16 * engine_.game.step),
                     Allowance::kMostStepSixteenths);
}

float GuestCommands::allowedShare(float units) {
    int32_t& left = engine_.player().allowance.stepSixteenths;
    const float wanted = std::ceil(units * 16);
    const float granted = std::min(wanted, static_cast<float>(left));
    left -= static_cast<int32_t>(granted);
    return wanted > 0 ? granted / wanted : 1;
}

void GuestCommands::moveByBody(const NumberedCommand& command) {
    if (command.step == Vec2(0) && !command.haul && !command.dash) return;
    const EntityVars& vars = engine_.entities.player().vars;
    const Footing footing = walker_.footing();
    if (!footing.movesFreely()) return;

    if (command.step != Vec2(0))
        walker_.slide(command.step * allowedShare(glm::length(command.step)),
                      atMost(command.pace, kPaceUnitsPerSecond));
    if (command.haul && walker_.ladderNear(vars.origin, kLeanUnits + kArmUnits))
        walker_.haul(*command.haul * allowedShare(glm::length(*command.haul) * kHaulCost));
    if (const std::optional<protocol::Dash>& dash = command.dash; dash && footing.grounded) {
        walker_.fastForwardTo(Vec2(vars.origin) + atMost(dash->way, kDashUnits),
                              dash->ducks ? abi::button::kDuck : 0,
                              dash->keepsRunning ? Walker::Arrival::KeepRunning : Walker::Arrival::Stop);
    }
}

void GuestCommands::useHands(const NumberedCommand& command) {
    const EntityVars& vars = engine_.entities.player().vars;
    if (!command.posture) return engine_.player().lowerHands();

    Posture posture = inMap(*command.posture, vars);
    for (const EntityHandle handle : command.collected) {
        const std::optional<Item> item = arms_.itemOf(handle);
        if (item && vars.health > 0 && glm::distance(item->point, posture.head) < kArmUnits + kPullUnits &&
            arms_.hasWayTo(posture.head, item->point))
            arms_.collect(handle);
    }
    if (posture.inReach && !posture.inReach->empty()) keepReachable(posture);
    arms_.pose(posture);
}

void GuestCommands::keepReachable(Posture& posture) const {
    std::vector<Reachable> reachable;
    const auto reachWith = [&](Vec3 hand) {
        std::ranges::copy(arms_.reachable(posture.head, hand, kGraspUnits, {}),
                          std::back_inserter(reachable));
    };
    if (posture.aim) reachWith(posture.aim->grip);
    if (posture.otherHand) reachWith(posture.otherHand->position);
    std::erase_if(*posture.inReach, [&](EntityHandle handle) {
        return std::ranges::count(reachable, handle, &Reachable::entity) == 0;
    });
}

}  // namespace fl::server::inline FL_WIDTH
