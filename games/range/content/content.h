// Everything that the game shows besides its maps. It is all computed, so the repository holds no pictures.
#pragma once

#include "goldsrc/sprite.h"
#include "goldsrc/wad.h"

namespace fl::range {

std::vector<goldsrc::NamedImage> paintTextures();
goldsrc::Sprite paintGlow();

// An MDL file.
Bytes buildRobotArm();

// Writes `stem` + "rt.tga" and the five other sides.
void writeSky(const Path& stem);

}  // namespace fl::range
