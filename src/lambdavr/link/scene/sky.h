// The six pictures round a level.
#pragma once

#include "goldsrc/files/file_system.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::scene {

// Reads gfx/env/<name>rt.tga and the rest, or the same as .bmp. If one is missing or damaged it logs a line
// and returns plainSky().
SkyBox loadSky(const goldsrc::FileSystem& files, std::string_view name);

// A clear day, hazy at the horizon.
SkyBox plainSky();

}  // namespace fl::scene
