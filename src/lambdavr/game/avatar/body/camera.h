// A scripted camera gives the view its place and its yaw. The head moves and turns freely from there.
#pragma once

#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/link/scene/rig.h"

namespace fl::avatar {

class Camera {
public:
    // `head` is on the stage.
    void follow(const protocol::Snapshot& snapshot, const Pose& head, float unitsPerMetre);

    // The next shot starts from where the head then is.
    void recentre() { entity_ = 0; }

    // Empty while the player sees through their own eyes.
    const std::optional<scene::Rig>& rig() const { return rig_; }
    Vec3 origin() const { return origin_; }

private:
    int entity_ = 0;
    Vec3 anchor_;  // The point on the stage that is at the camera.
    float anchorYaw_ = 0;
    Vec3 origin_;
    std::optional<scene::Rig> rig_;
};

}  // namespace fl::avatar
