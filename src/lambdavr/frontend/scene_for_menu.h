// What is taken out of a scene while a menu is over it.
#pragma once

#include "lambdavr/link/scene/scene.h"

namespace fl::frontend {

using ScenePtr = std::shared_ptr<const scene::Scene>;

// A menu would cover a HUD that is nearer than it, which hurts the eyes. A fade would hide the level for
// good. The same pointer if there is nothing to clear.
ScenePtr clearedForMenu(const ScenePtr& shown);

// The runtime's menu draws controllers of its own.
ScenePtr withoutHands(const scene::Scene& shown);

}  // namespace fl::frontend
