#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"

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
