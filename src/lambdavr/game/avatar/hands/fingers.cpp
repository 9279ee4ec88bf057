#include "lambdavr/game/avatar/hands/fingers.h"

#include <cmath>

namespace fl::hands {

void Fingers::track(const input::Input& input, input::Side side, float seconds) {
    using enum input::Button;
    constexpr float kEasingSeconds = 0.035f;
    const float share = 1 - std::exp(-seconds / kEasingSeconds);
    const auto ease = [&](float& value, float wanted) {
        value += (confine(wanted, 0.0f, 1.0f) - value) * share;
    };

    // A script presses the button, and has no travel.
    const auto travelOf = [&](float travel, input::Button left, input::Button right) {
        return travel == 0 && input.buttons.held(side == input::Left ? left : right) ? 1 : travel;
    };
    const input::Hand& hand = input.hands[side];
    ease(trigger_, travelOf(hand.trigger, LeftTrigger, RightTrigger));
    ease(squeeze_, travelOf(hand.squeeze, LeftGrip, RightGrip));
    ease(indexLift_, hand.liftsIndex ? 1 : 0);
    ease(thumbLift_, hand.liftsThumb ? 1 : 0);
}

Curls Fingers::curls(const std::optional<Curls>& round) const {
    constexpr Curls kAtRest{0.3f, 0.32f, 0.36f, 0.4f, 0.5f};
    constexpr float kTriggerTravel = 0.22f;
    Curls curls = round.value_or(kAtRest);
    float& index = curls[kIndexFinger];
    if (round) {
        index += kTriggerTravel * (trigger_ - 0.7f);
    } else {
        index = glm::mix(index, 1.0f, trigger_);
        for (size_t digit = 1; digit < curls.size(); ++digit)
            curls[digit] = glm::mix(curls[digit], 1.0f, squeeze_);
    }
    index = glm::mix(index, 0.04f, indexLift_);
    curls[kThumb] = glm::mix(curls[kThumb], round ? 0.35f : 0.05f, thumbLift_);
    return curls;
}

}  // namespace fl::hands
