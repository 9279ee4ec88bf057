// `lambdavr add`, `list` and `remove`, at a terminal.
#pragma once

#include "lambdavr/frontend/packages/changes.h"

namespace fl::tools {

// With `consents`, nothing is asked.
void add(packages::Addition addition, bool consents);
void remove(const Path& home, std::string_view name, bool consents);

void list(const Path& data, const Path& home);

}  // namespace fl::tools
