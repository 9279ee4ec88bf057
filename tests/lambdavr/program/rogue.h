// range, with rogue_library.cpp as its client library.
#pragma once

#include "core/base/text.h"
#include "goldsrc/files/game_info.h"
#include "support/places.h"

namespace fl::test {

inline void installRogue() {
    writeFile(outputFolder() / "range" / goldsrc::parseGameInfo("range", "").clientLibrary,
              readFile(buildFolder() / "tests/lib/librogue.so", SIZE_MAX));
}

// For the environment. game_launcher.cpp has the modes.
inline std::string launcher(std::string_view mode) {
    return fl::format("LAMBDAVR_GAME_LAUNCHER={} {}", (buildFolder() / "tests/lib/game_launcher").string(),
                      mode);
}

}  // namespace fl::test
