// The six pictures round a level.
#pragma once

#include "goldsrc/file_system.h"
#include "scene/scene.h"

namespace fl::client {

// Reads gfx/env/<name>rt.tga and the rest, or the same as .bmp. If one is missing or damaged it logs a line
// and returns plainSky().
scene::SkyBox loadSky(const goldsrc::FileSystem& files, std::string_view name);

// A clear day, hazy at the horizon.
scene::SkyBox plainSky();

}  // namespace fl::client
