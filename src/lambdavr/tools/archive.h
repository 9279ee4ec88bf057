// The files in a ZIP, 7z, RAR or tar archive, one after another.
#pragma once

#include <functional>
#include <string>

#include "core/base/files.h"

namespace fl::tools {

// `name` is canonical.
using VisitFile = std::function<void(const std::string& name, ByteSpan contents)>;

// Throws at damage, past a limit, and at any entry that is a link or a device or would leave its folder.
void readArchive(const Path& path, const VisitFile& visit);

}  // namespace fl::tools
