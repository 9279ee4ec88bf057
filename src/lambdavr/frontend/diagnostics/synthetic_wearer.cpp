#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"

#include <cmath>
#include <numbers>

namespace fl::frontend {

Pose standingHead(float yawDegrees, float pitchDegrees, float rollDegrees) {
    return {glm::angleAxis(glm::radians(yawDegrees), Vec3(0, 1, 0)) *
                glm::angleAxis(glm::radians(pitchDegrees), Vec3(1, 0, 0)) *
                glm::angleAxis(glm::radians(rollDegrees), Vec3(0, 0, 1)),
            Vec3(0, input::kStandingHeightMetres, 0)};
}

input::Input syntheticWearer(const Diagnostics& diagnostics) {
    // A fist's axis leans forward from upright by this much when the controller points ahead.
    constexpr float kGripPitchDegrees = 60;

    input::Input input{
        .head = standingHead(diagnostics.yawDegrees, diagnostics.pitchDegrees, diagnostics.rollDegrees)};
    const Pose chest = standingHead(diagnostics.yawDegrees, 0);
    const Quat aim = standingHead(diagnostics.yawDegrees + diagnostics.handYawDegrees,
                                  diagnostics.pitchDegrees + diagnostics.handPitchDegrees)
                         .orientation;
    for (const input::Side side : {input::Left, input::Right}) {
        const float across = (side == input::Left ? -0.5f : 0.5f) * diagnostics.handGapMetres;
        const Vec3 place = chest * Vec3(across, -0.25f, -0.4f);
        input.hands[side].aim = Pose{aim, place};
        input.hands[side].grip = Pose{aim * standingHead(0, kGripPitchDegrees).orientation, place};
    }
    return input;
}

input::Input restlessWearer(double seconds) {
    const auto wave = [&](double hertz) {
        return static_cast<float>(std::sin(2 * std::numbers::pi * hertz * seconds));
    };
    input::Input input = syntheticWearer(
        {.yawDegrees = 40 * wave(0.2), .pitchDegrees = 10 * wave(0.3), .rollDegrees = 3 * wave(0.4)});
    const Pose sway{{}, {0.2f * wave(0.25), 0.02f * wave(0.5), 0.15f * wave(0.17)}};
    input.head = sway * input.head;
    for (double hertz = 0.37; input::Hand & hand : input.hands) {
        const Pose own{
            standingHead(15 * wave(hertz), 12 * wave(hertz * 1.3), 10 * wave(hertz * 0.7)).orientation,
            Vec3(wave(hertz * 1.1), wave(hertz * 0.9), wave(hertz * 1.5)) * 0.06f};
        hand.grip = sway * *hand.grip * own;
        hand.aim = sway * *hand.aim * own;
        hertz *= 1.4;
    }
    return input;
}

std::optional<Vec3> syntheticGaze(const Diagnostics& diagnostics) {
    if (!diagnostics.gazeYawDegrees && !diagnostics.gazePitchDegrees) return std::nullopt;
    return standingHead(diagnostics.gazeYawDegrees.value_or(0), diagnostics.gazePitchDegrees.value_or(0))
               .orientation *
           Vec3(0, 0, -1);
}

input::Views eyesOf(const Pose& head) {
    constexpr float kHalfSeparationMetres = 0.032f;
    // As SteamVR reports them on a Frame.
    constexpr Fov kLeft{-1.028f, 0.885f, 0.864f, -1.048f};
    constexpr Fov kRight{-0.877f, 1.033f, 0.866f, -1.042f};
    return {{{head * Pose{.position = {-kHalfSeparationMetres, 0, 0}}, kLeft},
             {head * Pose{.position = {kHalfSeparationMetres, 0, 0}}, kRight}}};
}

}  // namespace fl::frontend
