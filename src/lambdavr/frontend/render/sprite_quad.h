// Which way a sprite faces.
#pragma once

#include "lambdavr/frontend/render/head.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::render {

// The corners of the sprite's frame in the map, clockwise from the top left.
//
// GoldSrc turns sprites with the screen, which in a headset would spin them as the head turns and rolls.
// Ours face the head's position and stay level, whichever way it looks.
std::array<Vec3, 4> cornersOf(const scene::SpriteInstance& sprite, const Head& head);

}  // namespace fl::render
