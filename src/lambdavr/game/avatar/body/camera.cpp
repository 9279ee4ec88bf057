#include "lambdavr/game/avatar/body/camera.h"

#include <algorithm>
#include <utility>

#include "goldsrc/world/angles.h"
#include "lambdavr/game/avatar/body/body.h"

namespace fl::avatar {

void Camera::follow(const protocol::Snapshot& snapshot, const Pose& head, float unitsPerMetre) {
    const int index = snapshot.player.viewEntity;
    const bool cuts = std::exchange(entity_, index) != index;
    const auto camera = std::ranges::find(snapshot.entities, index, &abi::EntityState::index);
    if (snapshot.player.seesThroughOwnEyes() || camera == snapshot.entities.end()) return rig_.reset();

    if (cuts) {
        anchor_ = head.position;
        anchorYaw_ = world::yawOf(scene::stageToMap(0) * head.orientation * Vec3(0, 0, -1));
    }
    const Vec3 offset = head.position - anchor_;
    if (const float reach = glm::length(offset) * unitsPerMetre; reach > kMaxLeanUnits)
        anchor_ += offset * (1 - kMaxLeanUnits / reach);

    origin_ = camera->origin;
    const float yaw = camera->angles.y - anchorYaw_;
    rig_ = scene::Rig{origin_ - scene::stageToMap(yaw) * anchor_ * unitsPerMetre, yaw, unitsPerMetre};
}

}  // namespace fl::avatar
