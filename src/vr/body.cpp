#include "vr/body.h"

#include <cmath>

#include "abi/constants.h"
#include "world/angles.h"
#include "xr/input.h"

namespace fl::vr {
namespace {

// The hull reaches 16 units from its axis. A head that stays within 12 is never inside a wall.
constexpr float kMaxLeanUnits = 12;

// The game's eye is 64 units above the floor while standing. A wearer of that height sees what it sees.
constexpr float kGameEyeHeightUnits = xr::kStandingHeightMetres * kUnitsPerMetre;

}  // namespace

void Body::track(const Pose& head) {
    if (head_) {
        lean_ += Vec2(stageToMap(yawDegrees_) * (head.position - head_->position)) * kUnitsPerMetre;
        if (const float reach = glm::length(lean_); reach > kMaxLeanUnits) lean_ *= kMaxLeanUnits / reach;
    }
    head_ = head;
}

void Body::turn(float degrees) {
    yawDegrees_ = world::angleBetween(0, yawDegrees_ + degrees);
}

void Body::follow(const protocol::PlayerState& player, double seconds) {
    if (const auto& forced = player.forcedTurn) {
        const bool placed = forced->kind == protocol::ForcedTurn::Kind::Set;
        turn(forced->angles.y - (placed ? viewAngles().y - glanceDegrees_ : 0));
        if (placed) {
            lean_ = {};
            stepLag_ = 0;
            groundHeight_.reset();
        }
    }
    smoothSteps(player, static_cast<float>(seconds));
    gameEye_ = player.origin + player.viewOffset;
}

// The hull climbs a stair in one frame. A lift is slower than that, and is followed exactly.
void Body::smoothSteps(const protocol::PlayerState& player, float seconds) {
    constexpr float kMaxStepUnits = 18.5f;
    constexpr float kFastestLiftUnitsPerSecond = 450;
    constexpr float kCatchUpSeconds = 0.06f;
    constexpr float kStandingHalfHeight = 36;
    constexpr float kDuckedHalfHeight = 18;

    const bool ducked = (player.clientData.flags & abi::flag::kDucking) != 0;
    const float feet = player.origin.z - (ducked ? kDuckedHalfHeight : kStandingHalfHeight);
    const bool grounded = player.groundEntity >= 0;
    if (grounded && groundHeight_) {
        const float rise = feet - *groundHeight_;
        if (std::abs(rise) > kFastestLiftUnitsPerSecond * seconds && std::abs(rise) <= kMaxStepUnits) {
            stepLag_ = glm::clamp(stepLag_ + rise, -kMaxStepUnits, kMaxStepUnits);
        }
    }
    stepLag_ *= std::exp(-seconds / kCatchUpSeconds);
    groundHeight_ = grounded ? std::optional(feet) : std::nullopt;
}

Rig Body::rig() const {
    const Vec3 head = stageToMap(yawDegrees_) * head_.value_or(Pose{}).position * kUnitsPerMetre;
    return {gameEye_ + Vec3(lean_ - Vec2(head), -kGameEyeHeightUnits - stepLag_), yawDegrees_};
}

Vec3 Body::viewAngles() const {
    const Quat head = stageToMap(yawDegrees_) * head_.value_or(Pose{}).orientation;
    const Vec3 angles = world::viewAnglesOf(head * glm::conjugate(stageToMap(0)));
    return {angles.x, angles.y, 0};  // With roll, strafing would lift a swimmer.
}

}  // namespace fl::vr
