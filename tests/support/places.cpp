#include "support/places.h"

#include <algorithm>

#include <gtest/gtest.h>
#include <unistd.h>

#include "core/base/error.h"
#include "core/base/process.h"
#include "goldsrc/files/game_info.h"
#include "support/process.h"

namespace fl::test {
namespace {

namespace fs = std::filesystem;

Path folderNamedBy(const char* variable) {
    const Path folder = pathFromEnvironment(variable);
    if (folder.empty()) return {};
    if (!fs::is_directory(folder)) fail("{} names {}, which is not a folder", variable, folder.string());
    return fs::absolute(folder);
}

}  // namespace

Path sourceFolder() {
    return FL_SOURCE_DIR;
}

Path buildFolder() {
    return FL_BUILD_DIR;
}

Path outputFolder() {
    static Path lastEmptied;
    const testing::TestInfo& test = *testing::UnitTest::GetInstance()->current_test_info();
    std::string name = fl::format("{}.{}", test.test_suite_name(), test.name());
    std::ranges::replace(name, '/', '.');
    Path folder = buildFolder() / "tests/out" / name;
    if (std::exchange(lastEmptied, folder) != folder) fs::remove_all(folder);
    fs::create_directories(folder);
    return folder;
}

Path testDataFolder() {
    return folderNamedBy("FRAMELIGHT_TEST_DATA");
}

Path gameLibraryFolder() {
    if (Path named = folderNamedBy("FRAMELIGHT_GAME_LIBS"); !named.empty()) return named;
    const Path cache = pathFromEnvironment("XDG_CACHE_HOME");
    const Path folder =
        (cache.empty() ? pathFromEnvironment("HOME") / ".cache" : cache) / "framelight/game-libraries";
    return fs::exists(folder / "valve" / goldsrc::parseGameInfo("valve", "").serverLibrary) ? folder : Path();
}

Path goldsrcContentFolder() {
    Path folder = buildFolder() / "tests/goldsrc-content";
    if (fs::exists(folder)) return folder;

    // Tests run side by side: each unpacks a copy of its own, and the first to finish gives it the name.
    const Path partial = fl::format("{}.{}", folder.string(), ::getpid());
    fs::create_directories(partial);
    for (const fs::directory_entry& entry : fs::directory_iterator(testDataFolder() / "goldsrc")) {
        if (entry.path().extension() != ".xz") continue;
        const Outcome tar = run({"tar", "-xf", entry.path(), "-C", partial});
        if (tar.exitCode != 0) fail("cannot unpack {}: {}", entry.path().string(), tar.output);
    }
    std::error_code lostTheRace;
    fs::rename(partial, folder, lostTheRace);
    fs::remove_all(partial);
    return folder;
}

}  // namespace fl::test
