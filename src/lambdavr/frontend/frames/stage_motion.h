// How the stage moves through the map, for a compositor that makes up frames.
#pragma once

#include "lambdavr/link/scene/rig.h"

namespace fl::frontend {

// The stage of `now` in that of `before`, in metres. Across a jump of `head`, such as a teleport or a snap
// turn, there is nothing to make up, and it is the identity.
Pose stageMotion(const scene::Rig& before, const scene::Rig& now, const Pose& head);

}  // namespace fl::frontend
