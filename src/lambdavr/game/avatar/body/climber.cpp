#include "lambdavr/game/avatar/body/climber.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "goldsrc/abi/constants.h"
#include "goldsrc/world/angles.h"
#include "lambdavr/game/avatar/body/steering.h"
#include "lambdavr/game/avatar/controls/controls.h"

namespace fl::avatar {

std::optional<server::Ladder> Climber::rungAt(const server::Walker& walker, Vec3 hand) {
    constexpr float kReachUnits = 5;
    return walker.ladderNear(hand, kReachUnits);
}

std::optional<input::Side> Climber::pull(const std::array<std::optional<Vec3>, 2>& hands,
                                         server::Walker& walker, Body& body) {
    constexpr float kSlipUnits = 12;   // A hand that cannot move the player slides along the ladder.
    constexpr float kDrawInUnits = 2;  // Each frame, until the hull touches it and will hang without hands.
    constexpr float kMantleSeconds = 1.5f;
    const server::Footing& footing = body.footing();
    if (grip_ && !hands[grip_->side]) grip_.reset();
    std::optional<input::Side> taken;
    for (const input::Side side : {input::Left, input::Right}) {
        const bool isNew = !std::exchange(gripped_[side], hands[side].has_value());
        if (!hands[side] || (grip_ && !isNew)) continue;
        if (const auto ladder = rungAt(walker, *hands[side])) {
            grip_ = {side, hands[side]->z, *ladder};
            if (isNew) taken = side;
        }
    }
    if (!footing.movesFreely() || footing.placed || mantleSeconds_ > 0) grip_.reset();
    if (!grip_) return std::nullopt;

    const float hand = hands[grip_->side]->z;
    grip_->height = std::clamp(grip_->height, hand - kSlipUnits, hand + kSlipUnits);
    const float rise = grip_->height - hand;
    body.refresh(Vec2(walker.haul({footing.ladder ? Vec2(0) : grip_->ladder.inward * kDrawInUnits, rise})));

    // Arms are too short to lift the feet onto the ledge.
    if (footing.hanging() && rise > 0 && body.eye().z > grip_->ladder.top) {
        mantleSeconds_ = kMantleSeconds;
        up_ = {0, 1};
        grip_.reset();
    }
    return taken;
}

// On the ladder, forward is up. A push that brought the player there goes on meaning what it did.
void Climber::chooseUp(Vec2 stick, Vec2 wish, const server::Footing& footing) {
    const float approach = glm::dot(glm::normalize(wish), footing.ladder->inward);
    if (!footing.grounded && !footing.swimming) {
        up_ = glm::normalize(stick) * (approach > -0.3f ? 1.0f : -1.0f);
    } else if (approach > 0.5f && footing.ladder->top > footing.feet().z + server::Walker::kStepUnits) {
        up_ = glm::normalize(stick);
    }
}

void Climber::steer(protocol::PlayerCommand& command, Vec2 stick, float guideYaw,
                    const server::Footing& footing, float seconds) {
    constexpr float kCrestSeconds = 0.6f;
    const bool supported = footing.grounded || footing.swimming;
    mantleSeconds_ -= seconds;
    crestSeconds_ -= seconds;
    const bool offLadder = !footing.ladder && (supported || crestSeconds_ <= 0);
    if (offLadder || !footing.movesFreely() || footing.placed ||
        (command.buttons & abi::button::kJump) != 0) {
        up_.reset();
        mantleSeconds_ = crestSeconds_ = 0;
        return;
    }
    if (mantleSeconds_ > 0) stick = {0, kRunUnitsPerSecond};
    if (grip_) return setMove(command, {});
    if (stick == Vec2(0)) {
        up_ = supported ? std::nullopt : std::optional(Vec2(0, 1));
        return;
    }

    const Vec2 wish = inMap(stick, guideYaw);
    if (footing.ladder) inward_ = footing.ladder->inward;
    if (footing.ladder && !up_) chooseUp(stick, wish, footing);
    if (!up_) return;
    const float speed = glm::length(stick);
    const float along = glm::dot(stick, *up_) / speed;
    const bool rises = along > 0.5f;
    if (!rises && (supported || !footing.ladder)) return up_.reset();
    if (rises && footing.ladder) crestSeconds_ = kCrestSeconds;

    const float yaw = world::yawOf({inward_, 0});
    const float across = glm::dot(wish, inMap({1, 0}, yaw));
    command.viewAngles = {0, yaw, 0};
    setMove(command, std::abs(along) > 0.5f         ? Vec2(0, rises ? speed : -speed)
                     : std::abs(across) > speed / 2 ? Vec2(across, 0)
                                                    : Vec2(0));
}

}  // namespace fl::avatar
