#include "lambdavr/game/avatar/hands/stance.h"

#include <cmath>
#include <utility>

namespace fl::hands {
namespace {

constexpr Vec3 kForward(0, 0, -1);

// The turn that lays the gun along the line between the hands. Hands that are together, as round a pistol,
// or side by side give no such line.
Quat supportFrom(Vec3 otherHand) {
    constexpr float kLeastMetres = 0.15f;
    constexpr float kLeastCosine = 0.26f;
    const float gap = glm::length(otherHand);
    if (gap < kLeastMetres || glm::dot(otherHand, kForward) < gap * kLeastCosine) return {};
    return {kForward, otherHand / gap};
}

float shareOf(float seconds, float timeConstant) {
    return 1 - std::exp(-seconds / timeConstant);
}

}  // namespace

Pose Stance::hold(const Holding& holding, float seconds) {
    constexpr float kRaisedMetres = 0.28f;
    constexpr float kLoweredMetres = 0.34f;
    constexpr float kSupportSeconds = 0.03f;
    constexpr float kScopeSeconds = 0.05f;  // A scope magnifies the hands' tremor too.
    constexpr float kHeldBreathSeconds = 0.3f;

    const Pose& hand = holding.weaponHand;
    twoHanded_ = holding.otherHand != nullptr;
    atEye_ = glm::distance(hand.position, holding.head.position) < (atEye_ ? kLoweredMetres : kRaisedMetres);

    const Quat support = twoHanded_ ? supportFrom(hand.inverse() * holding.otherHand->position) : Quat();
    support_ = glm::normalize(glm::slerp(support_, support, shareOf(seconds, kSupportSeconds)));
    const float share = holding.zoomed && atEye_
                            ? shareOf(seconds, holding.holdsBreath ? kHeldBreathSeconds : kScopeSeconds)
                            : 1;
    steady_ = glm::normalize(glm::slerp(steady_, hand.orientation * support_, share));
    return {steady_, hand.position};
}

bool Stance::pressesZoom(bool zoomed, float seconds) {
    constexpr float kPatienceSeconds = 1.5f;  // Half-Life takes one press a second.
    const bool wanted = twoHanded_ && atEye_;
    if (std::exchange(wantsZoom_, wanted) != wanted) pressSecondsLeft_ = kPatienceSeconds;
    pressSecondsLeft_ = zoomed == wanted ? 0 : pressSecondsLeft_ - seconds;
    return pressSecondsLeft_ > 0;
}

}  // namespace fl::hands
