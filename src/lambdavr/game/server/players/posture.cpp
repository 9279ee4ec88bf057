#include "lambdavr/game/server/players/posture.h"

#include <algorithm>

#include <fnmatch.h>

namespace fl::server {

bool fitsAny(const std::vector<std::string>& patterns, const char* name) {
    return std::ranges::any_of(patterns, [&](const std::string& pattern) {
        return fnmatch(pattern.c_str(), name, FNM_CASEFOLD) == 0;
    });
}

}  // namespace fl::server
