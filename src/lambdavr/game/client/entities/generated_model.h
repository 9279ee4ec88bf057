// Studio models of the program's own making.
#pragma once

#include "goldsrc/formats/model_cache.h"

namespace fl::client {

// One that the front end can be sent.
goldsrc::ModelPtr generatedModel(std::string name, const goldsrc::StudioModel& model);

// Its bones, meshes and textures, without its animations. Such a copy is drawn with the original's poses.
goldsrc::StudioModel stillCopyOf(const goldsrc::StudioModel& model);

}  // namespace fl::client
