// `lambdavr add`: puts game libraries, a mod or maps where lambdavr finds them.
#pragma once

#include <functional>
#include <string>
#include <vector>

#include "core/base/files.h"

namespace fl::tools {

struct Addition {
    Path file;  // An archive, or one map.
    Path home;
    std::string game = "valve";  // For what does not say which game it belongs to.

    // Asked before anything is written, if there is native code. It gets that code's names.
    std::function<bool(const std::vector<std::string>&)> trusts;
};

// Reads all of the file first, so one that is damaged, refused or not trusted installs nothing.
void add(const Addition& addition);

}  // namespace fl::tools
