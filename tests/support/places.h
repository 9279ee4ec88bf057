// Where tests find their input and put their output.
#pragma once

#include "core/base/files.h"

namespace fl::test {

Path sourceFolder();
Path buildFolder();

// An empty folder for the running test, build/tests/out/<suite>.<case>. It is kept afterwards, so that
// the pictures in it can be looked at.
Path outputFolder();

// The folder named by FRAMELIGHT_TEST_DATA, or an empty path.
Path testDataFolder();

// The folder named by FRAMELIGHT_GAME_LIBS, or else ~/.cache/framelight/game-libraries if it holds
// valve/dlls/hl_amd64.so, or an empty path.
Path gameLibraryFolder();

// The archives in the test data's goldsrc/, unpacked once under the build folder. Holds valve/.
Path goldsrcContentFolder();

}  // namespace fl::test

#define FL_SKIP_WITHOUT_TEST_DATA()           \
    if (::fl::test::testDataFolder().empty()) \
    GTEST_SKIP() << "needs outside content: set FRAMELIGHT_TEST_DATA (docs/developers/testing.md)"

#define FL_SKIP_WITHOUT_GAME_LIBS()                                               \
    if (::fl::test::gameLibraryFolder().empty())                                  \
    GTEST_SKIP() << "needs Half-Life's game libraries: set FRAMELIGHT_GAME_LIBS " \
                    "(docs/developers/testing.md)"
