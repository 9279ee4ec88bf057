// Where screens hang in the wearer's room, and where a hand's laser meets one. All on the stage.
#pragma once

#include <optional>

#include "core/base/math.h"

namespace fl::frontend {

// Upright and `metres` away, in the direction that the head faces. It faces the head, along its +z.
Pose screenBefore(const Pose& head, float metres);

// Whether the wearer has turned or walked so far from a screen that it should come to them.
bool outOfSight(const Pose& screen, const Pose& head);

struct Laser {
    Vec3 origin;
    Vec3 end;
    std::optional<Vec2> pointer;  // From 0 to 1 across and down the screen, if that is where it ends.

    // For a quad whose y runs along the beam, turned about it toward `viewer`.
    Pose beamPose(Vec3 viewer) const;
};

// Along the -z of `aim`.
Laser shine(const Pose& aim, const Pose& screen, Vec2 screenMetres);

}  // namespace fl::frontend
