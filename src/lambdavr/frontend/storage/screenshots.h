// Where screenshots go.
#pragma once

#include "core/base/files.h"

namespace fl::frontend {

// <home>/screenshots/<game>-0001.png, or the first free number after that. `last` may not be written yet.
Path nextScreenshot(const Path& home, std::string_view game, const Path& last);

}  // namespace fl::frontend
