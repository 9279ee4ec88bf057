#include "lambdavr/frontend/frames/stage_motion.h"

#include <cmath>

namespace fl::frontend {

Pose stageMotion(const scene::Rig& before, const scene::Rig& now, const Pose& head) {
    constexpr float kJumpUnits = 24;    // Over 1700 a second at 72 Hz.
    constexpr float kJumpDegrees = 12;  // The least snap turn of the menu is 15.
    if (before.unitsPerMetre != now.unitsPerMetre ||
        glm::distance(before.toMap(head).position, now.toMap(head).position) > kJumpUnits ||
        std::abs(std::remainder(now.yawDegrees - before.yawDegrees, 360.0f)) > kJumpDegrees)
        return {};
    const Pose motion = before.toMap({}).inverse() * now.toMap({});
    return {glm::normalize(motion.orientation), motion.position / now.unitsPerMetre};
}

}  // namespace fl::frontend
