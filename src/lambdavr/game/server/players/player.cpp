#include "lambdavr/game/server/players/player.h"

#include <cmath>

#include "core/base/text.h"
#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/server/physics/base_velocity.h"

namespace fl::server::inline FL_WIDTH {

Player::Player(int index, const Parts& parts)
    : slot(index),
      entity(parts.entities[index]),
      aim(parts.game, entity, parts.collision, parts.contacts),
      use(parts.game, parts.entities, entity),
      game_(parts.game),
      entities_(parts.entities),
      contacts_(parts.contacts),
      movement_(parts.movement),
      attacks_(parts.attacks) {}

std::optional<std::string> Player::join() {
    const Acting acting(entities_, slot);
    const bool restored = entity.privateData != nullptr;
    const std::string name(libraries::infoValue(userInfo, "name"));
    game_.setGlobalTime(game_.time);

    const libraries::SharedPtr<char> refusal = libraries::makeShared<char>(128);
    if (!game_.call.clientConnect(&entity, name.c_str(), "loopback", refusal.get())) return refusal.get();
    entity.vars.netName = game_.intern(name);
    entity.vars.colourMap = slot;
    if (!restored) game_.call.clientPutInServer(&entity);
    game_.call.clientInfoChanged(&entity, userInfo);
    joined_ = true;
    return std::nullopt;
}

void Player::leave() {
    const Acting acting(entities_, slot);
    if (std::exchange(joined_, false) && !game_.isReplica) game_.call.clientDisconnect(&entity);
    physicsInfo[0] = '\0';
    camera_ = carrier_ = nullptr;
    lastTriggerTime_ = lagSeconds = 0;
    allowance = {};
    impulse_ = 0;
    lowerHands();
}

// The client hears of a forced turn only with the next snapshot. Until then its angles are out of date.
Vec3 Player::viewAnglesFor(const protocol::PlayerCommand& command) const {
    const EntityVars& vars = entity.vars;
    switch (vars.fixAngle) {
        case abi::FixAngle::Set: return vars.angles;
        case abi::FixAngle::AddYaw: return command.viewAngles + Vec3(0, vars.angularVelocity.y, 0);
        default: return command.viewAngles;
    }
}

abi::UserCommand Player::userCommandFor(const protocol::PlayerCommand& command) {
    const uint8_t impulse = std::exchange(impulse_, 0);
    if (hasAny(entity.vars, flag::kFrozen)) return {.viewAngles = viewAnglesFor(command)};

    // The library would answer a button by putting them at the map's start, unarmed.
    const bool awaitsRevival = game_.rules == protocol::Rules::Coop && entity.vars.health <= 0;
    return {.durationMs = static_cast<uint8_t>(std::lround(game_.step * 1000)),
            .viewAngles = viewAnglesFor(command),
            .forwardMove = command.forwardMove,
            .sideMove = command.rightMove,
            .upMove = command.upMove,
            .buttons = awaitsRevival ? uint16_t{0} : command.buttons,
            .impulse = impulse};
}

void Player::run(const protocol::PlayerCommand& command, std::optional<uint32_t> seed) {
    const Acting acting(entities_, slot);
    EntityVars& vars = entity.vars;
    abi::UserCommand userCommand = userCommandFor(command);  // Some games change it in beginCommand.
    const double end = game_.time + game_.step;              // A command belongs to the end of its step.
    if (command.forwardMove == 0 && command.rightMove == 0)
        allowance.dashMs =
            std::min(allowance.dashMs + userCommand.durationMs, protocol::Allowance::kMostDashMs);
    if (game_.isReplica) return predict(userCommand);

    game_.globals.frameTime = game_.step;
    game_.call.beginCommand(&entity, &userCommand, seed ? *seed : game_.random.next());

    renewBaseVelocity(vars, game_.step);
    vars.viewAngles = userCommand.viewAngles;
    vars.buttons = userCommand.buttons;
    if (userCommand.impulse != 0) vars.impulse = userCommand.impulse;

    game_.setGlobalTime(end);
    game_.call.playerPreThink(&entity);
    game_.thinkIfDue(entity, end);
    vars.flags &= ~flag::kKillMe;
    vars.clientBaseVelocity = vars.baseVelocity;

    movement_.run(userCommand, physicsInfo);

    game_.setGlobalTime(end);
    runWeapons();
    game_.call.endCommand(&entity);
}

void Player::runWeapons() {
    constexpr double kAfterTriggerSeconds = 0.5;  // A charged shot or a throw comes after its release.
    if (entity.vars.buttons & (abi::button::kAttack | abi::button::kAttack2)) lastTriggerTime_ = game_.time;
    const bool mayFire = game_.time < lastTriggerTime_ + kAfterTriggerSeconds;

    attacks_.begin({slot, mayFire ? lagSeconds : 0, carrier()});
    aim.open();
    use.begin();
    game_.call.playerPostThink(&entity);
    use.end();
    aim.close();
    attacks_.end();
}

// A replica has no triggers. One that was pushing the player is taken to go on doing so.
void Player::predict(const abi::UserCommand& command) {
    EntityVars& vars = entity.vars;
    const int pushed = vars.flags & flag::kBaseVelocity;
    renewBaseVelocity(vars, game_.step);
    const Vec3 push = vars.baseVelocity;
    vars.viewAngles = command.viewAngles;
    movement_.run(command, physicsInfo);
    vars.flags |= pushed;
    if (pushed != 0) vars.baseVelocity = push;
    carrier();
}

Edict* Player::carrier() {
    const EntityVars& vars = entity.vars;
    if (hasAny(vars, flag::kOnGround)) carrier_ = vars.groundEntity;
    const bool carries = isLive(carrier_) && carrier_ != &entities_.world() &&
                         carrier_->vars.moveType == MoveType::Push && vars.moveType == MoveType::Walk &&
                         vars.waterLevel < 2;
    if (!carries) carrier_ = nullptr;
    return carrier_;
}

void Player::lowerHands() {
    aim.set({}, std::nullopt);
    use.offer(std::nullopt);
}

void Player::place(Vec3 origin, std::optional<Vec3> viewAngles) {
    EntityVars& vars = entity.vars;
    vars.origin = origin;
    vars.velocity = vars.baseVelocity = Vec3(0);
    vars.fallVelocity = 0;
    carrier_ = nullptr;
    vars.flags &= ~flag::kOnGround;
    vars.effects |= abi::effect::kNoInterpolation;
    if (viewAngles) {
        vars.angles = vars.viewAngles = *viewAngles;
        vars.fixAngle = abi::FixAngle::Set;
    }
    contacts_.link(entity);
}

std::optional<protocol::ForcedTurn> Player::takeForcedTurn() {
    using Kind = protocol::ForcedTurn::Kind;
    EntityVars& vars = entity.vars;
    const abi::FixAngle request = std::exchange(vars.fixAngle, abi::FixAngle::No);
    if (request == abi::FixAngle::No) return std::nullopt;
    const float addedYaw = std::exchange(vars.angularVelocity.y, 0.0f);
    if (request == abi::FixAngle::AddYaw) return protocol::ForcedTurn{Kind::Add, {0, addedYaw, 0}};
    return protocol::ForcedTurn{Kind::Set, vars.angles};
}

}  // namespace fl::server::inline FL_WIDTH
