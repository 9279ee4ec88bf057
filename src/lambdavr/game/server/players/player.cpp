#include "lambdavr/game/server/players/player.h"

#include <cmath>

#include "core/base/text.h"
#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/server/physics/base_velocity.h"

namespace fl::server::inline FL_WIDTH {

void Player::join() {
    Edict& player = entities_.player();
    const bool restored = player.privateData != nullptr;
    const std::string name(libraries::infoValue(userInfo, "name"));
    game_.setGlobalTime(game_.time);

    const libraries::SharedPtr<char> refusal = libraries::makeShared<char>(128);
    if (!game_.call.clientConnect(&player, name.c_str(), "loopback", refusal.get()))
        return game_.raiseFault(fl::format("the game refused the player: {}", refusal.get()));
    player.vars.netName = game_.intern(name);
    player.vars.colourMap = protocol::kPlayerIndex;
    if (!restored) game_.call.clientPutInServer(&player);
    game_.call.clientInfoChanged(&player, userInfo);
    joined_ = true;
}

void Player::leave() {
    if (std::exchange(joined_, false)) game_.call.clientDisconnect(&entities_.player());
    movement_.state().physicsInfo[0] = '\0';
    camera_ = nullptr;
    impulse_ = 0;
    lowerHands();
}

// The client hears of a forced turn only with the next snapshot. Until then its angles are out of date.
Vec3 Player::viewAnglesFor(const protocol::PlayerCommand& command) const {
    const EntityVars& vars = entities_.player().vars;
    switch (vars.fixAngle) {
        case abi::FixAngle::Set: return vars.angles;
        case abi::FixAngle::AddYaw: return command.viewAngles + Vec3(0, vars.angularVelocity.y, 0);
        default: return command.viewAngles;
    }
}

abi::UserCommand Player::userCommandFor(const protocol::PlayerCommand& command) {
    const uint8_t impulse = std::exchange(impulse_, 0);
    if (hasAny(entities_.player().vars, flag::kFrozen)) return {.viewAngles = viewAnglesFor(command)};
    return {.durationMs = static_cast<uint8_t>(std::lround(game_.step * 1000)),
            .viewAngles = viewAnglesFor(command),
            .forwardMove = command.forwardMove,
            .sideMove = command.rightMove,
            .upMove = command.upMove,
            .buttons = command.buttons,
            .impulse = impulse};
}

void Player::run(const protocol::PlayerCommand& command) {
    Edict& player = entities_.player();
    EntityVars& vars = player.vars;
    abi::UserCommand userCommand = userCommandFor(command);  // Some games change it in beginCommand.
    const double end = game_.time + game_.step;              // A command belongs to the end of its step.
    game_.globals.frameTime = game_.step;
    game_.call.beginCommand(&player, &userCommand, game_.random.next());

    renewBaseVelocity(vars, game_.step);
    vars.viewAngles = userCommand.viewAngles;
    vars.buttons = userCommand.buttons;
    if (userCommand.impulse != 0) vars.impulse = userCommand.impulse;

    game_.setGlobalTime(end);
    game_.call.playerPreThink(&player);
    game_.thinkIfDue(player, end);
    vars.flags &= ~flag::kKillMe;
    vars.clientBaseVelocity = vars.baseVelocity;

    movement_.run(userCommand);

    game_.setGlobalTime(end);
    aim_.open();
    use_.begin();
    game_.call.playerPostThink(&player);
    use_.end();
    aim_.close();
    game_.call.endCommand(&player);
}

void Player::lowerHands() {
    aim_.set({}, std::nullopt);
    use_.offer(std::nullopt);
}

void Player::place(Vec3 origin, std::optional<Vec3> viewAngles) {
    EntityVars& vars = entities_.player().vars;
    vars.origin = origin;
    vars.velocity = vars.baseVelocity = Vec3(0);
    vars.fallVelocity = 0;
    vars.flags &= ~flag::kOnGround;
    vars.effects |= abi::effect::kNoInterpolation;
    if (viewAngles) {
        vars.angles = vars.viewAngles = *viewAngles;
        vars.fixAngle = abi::FixAngle::Set;
    }
    contacts_.link(entities_.player());
}

std::optional<protocol::ForcedTurn> Player::takeForcedTurn() {
    using Kind = protocol::ForcedTurn::Kind;
    EntityVars& vars = entities_.player().vars;
    const abi::FixAngle request = std::exchange(vars.fixAngle, abi::FixAngle::No);
    if (request == abi::FixAngle::No) return std::nullopt;
    const float addedYaw = std::exchange(vars.angularVelocity.y, 0.0f);
    if (request == abi::FixAngle::AddYaw) return protocol::ForcedTurn{Kind::Add, {0, addedYaw, 0}};
    return protocol::ForcedTurn{Kind::Set, vars.angles};
}

}  // namespace fl::server::inline FL_WIDTH
