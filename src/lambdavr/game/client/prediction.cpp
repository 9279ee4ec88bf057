#include "lambdavr/game/client/prediction.h"

#include <algorithm>

#include "lambdavr/game/client/session.h"

namespace fl::client::inline FL_WIDTH {
namespace {

abi::UserCommand userCommandOf(const protocol::NumberedCommand& command) {
    const protocol::PlayerCommand& input = command.input;
    return {.durationMs = static_cast<uint8_t>(command.ms),
            .viewAngles = input.viewAngles,
            .forwardMove = input.forwardMove,
            .sideMove = input.rightMove,
            .upMove = input.upMove,
            .buttons = input.buttons,
            .impulse = input.impulse};
}

const protocol::Aim* aimOf(const protocol::NumberedCommand& command) {
    return command.posture && command.posture->aim ? &*command.posture->aim : nullptr;
}

int clipOf(const abi::PredictedState& state) {
    const auto id = static_cast<size_t>(state.clientData.weaponId);
    return id < std::size(state.weapons) ? state.weapons[id].clip : 0;
}

}  // namespace

// As on the host, it stops short of a wall.
Vec3 Prediction::muzzleOf(const protocol::NumberedCommand& command,
                          const protocol::PlayerState& player) const {
    const protocol::Aim* aim = aimOf(command);
    if (aim == nullptr) return player.viewOffset;
    const Vec3 eye = player.origin + player.viewOffset;
    const abi::Sweep way =
        session_.fx.solids.trace(eye, player.origin + aim->muzzle, abi::move_trace::kIgnoreStudio).sweep;
    return way.fraction == 1 ? aim->muzzle : way.end + way.normal - player.origin;
}

// The host's timers differ a little, so its word can move a shot to a command before or after the one that
// it was foretold for. The magazine says which shot it is.
bool Prediction::takesAsNew(const Shot& shot) {
    constexpr uint32_t kMostShift = 8;
    const bool isNext = shot.weapon == lastShot_.weapon && shot.clip < lastShot_.clip &&
                        shot.command + kMostShift > lastShot_.command;
    if (!isNext && shot.command <= lastShot_.command + kMostShift) return false;
    lastShot_ = shot;
    return true;
}

void Prediction::run(const protocol::WeaponForecast& forecast, protocol::Snapshot& snapshot) {
    const protocol::PlayerState& player = snapshot.player;
    abi::PredictedState from{session_.fx.world.self().current, forecast.clientData};
    std::ranges::copy(forecast.weapons, from.weapons);
    from.player.origin = from.clientData.origin = player.origin;

    if (std::exchange(level_, snapshot.level->serial) != snapshot.level->serial) lastShot_ = {};

    double time = snapshot.time;
    snapshot_ = &snapshot;
    for (const protocol::NumberedCommand& command : forecast.commands) {
        const bool isNew = command.number >= forecast.firstNew;
        from.player.oldButtons = buttons_[(command.number - 1) % buttons_.size()];
        if (isNew) {
            buttons_[command.number % buttons_.size()] = command.input.buttons;
            aim_ = aimOf(command) != nullptr ? std::optional(aimOf(command)->angles) : std::nullopt;
            muzzle_ = muzzleOf(command, player);
        }
        time += command.ms / 1000.0;
        const auto outcome = [&](bool isShown) {
            abi::PredictedState to = from;
            if (isShown) to.clientData.viewOffset = muzzle_;  // The egon's beam starts there.
            abi::UserCommand userCommand = userCommandOf(command);
            session_.library.call.predictWeapons(&from, &to, &userCommand, isShown, time, command.number);
            return to;
        };

        const abi::PredictedState to = outcome(false);
        const Shot shot{to.clientData.weaponId, clipOf(to), command.number};
        const bool fires = shot.weapon == from.clientData.weaponId && shot.clip < clipOf(from);
        from = (fires ? takesAsNew(shot) : isNew) ? outcome(true) : to;
    }
    snapshot_ = nullptr;
    snapshot.player.clientData.fov = confine(from.clientData.fov, 0.0f, 179.0f);
}

// An event's handler adds the eye's height to its origin.
bool Prediction::takes(protocol::Event event) {
    if (snapshot_ == nullptr) return false;
    const protocol::PlayerState& player = snapshot_->player;
    event.arguments.origin = player.origin + muzzle_ - player.viewOffset;
    event.arguments.angles = aim_.value_or(player.viewAngles);
    if (static_cast<size_t>(event.index) < snapshot_->level->events.size())
        snapshot_->happenings.events.push_back(event);
    return true;
}

bool Prediction::takesAnimation(int sequence, int body) {
    if (snapshot_ == nullptr) return false;
    snapshot_->happenings.messages.push_back(
        {abi::message::kWeaponAnimation, {static_cast<uint8_t>(sequence), static_cast<uint8_t>(body)}});
    return true;
}

}  // namespace fl::client::inline FL_WIDTH
