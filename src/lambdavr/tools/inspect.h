// `lambdavr inspect`: what a map, model, sprite, WAD or PAK holds.
#pragma once

#include <string>

#include "core/base/files.h"

namespace fl::tools {

// As JSON. It goes by the file's contents, not its name. Throws if the file is damaged or of another kind.
std::string inspect(const Path& file);

}  // namespace fl::tools
