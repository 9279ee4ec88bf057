#include "lambdavr/link/scene/rig.h"

namespace fl::scene {

Quat stageToMap(float yawDegrees) {
    const Quat axes(0.5f, 0.5f, -0.5f, -0.5f);  // -z to +x, x to -y, y to z.
    return glm::angleAxis(glm::radians(yawDegrees), Vec3(0, 0, 1)) * axes;
}

Pose Rig::toMap(const Pose& onStage) const {
    return Pose{stageToMap(yawDegrees), origin} * Pose{onStage.orientation, onStage.position * unitsPerMetre};
}

}  // namespace fl::scene
