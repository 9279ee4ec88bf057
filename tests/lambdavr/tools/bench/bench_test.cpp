// Both programs' benchmarks, as small as they go. No time is asserted.
#include <gtest/gtest.h>

#include "core/base/image.h"
#include "core/base/text.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::test {
namespace {

Outcome bench(const Path& home, std::vector<std::string> arguments) {
    arguments.insert(arguments.begin(), {buildFolder() / "bin/lambdavr", "bench", "--home", home, "--diag",
                                         "eye_size=32", "--frames", "1"});
    return run(arguments);
}

// The last cell counts the buffers, images and pipelines that were made in play.
testing::AssertionResult madeNothing(const Outcome& outcome, std::string_view tour) {
    const size_t row = outcome.output.find(fl::format("| {} |", tour));
    if (row != std::string::npos &&
        outcome.output.substr(0, outcome.output.find('\n', row)).ends_with("| 0 |"))
        return testing::AssertionSuccess();
    return testing::AssertionFailure() << outcome.output;
}

TEST(Bench, PlaysTheBuiltInGameAndLeavesThePlayersSavesAlone) {
    const Path home = outputFolder();
    writeFile(home / "range/saves/quick.sav", asBytes("mine"));
    const Outcome outcome =
        bench(home, {"--game", "range", "--level-changes", "2", "--pictures", home / "views", "maps", "crowd",
                     "fight", "loads", "memory", "sound"});
    ASSERT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_TRUE(madeNothing(outcome, "range-crowd") || madeNothing(outcome, "yard-crowd")) << outcome.output;
    for (const char* words : {"No fight", "A level change between", "MB after 2", "% of a core"})
        EXPECT_TRUE(outcome.says(words)) << outcome.output;
    EXPECT_LT(outcome.output.find("two eyes of"), outcome.output.find('\n')) << outcome.output;
    EXPECT_EQ(readPng(*std::filesystem::directory_iterator(home / "views")).width, 32);
    EXPECT_EQ(asText(readFile(home / "range/saves/quick.sav", 99)), "mine");
    EXPECT_EQ(std::distance(std::filesystem::recursive_directory_iterator(home / "range"), {}), 2);
}

TEST(Bench, RefusesAnUnknownPart) {
    EXPECT_EQ(bench(outputFolder(), {"everything"}).exitCode, 2);
}

TEST(FullBench, AFightMakesNothingOnTheGpu) {
    FL_SKIP_WITHOUT_TEST_DATA();
    FL_SKIP_WITHOUT_GAME_LIBS();
    const Path home = outputFolder();
    std::filesystem::create_directory_symlink(gameLibraryFolder() / "valve", home / "valve");
    const Outcome outcome = bench(home, {"--data", goldsrcContentFolder(), "tours", "fight"});
    for (const char* tour : {"c0a2", "c1a0, shading rates, 4x", "c0a3-fight", "c0a3-fight, inset"})
        EXPECT_TRUE(madeNothing(outcome, tour));
}

TEST(FullBench, GlassdPrintsItsTables) {
    const Outcome outcome = run({buildFolder() / "bin/glassd", "--bench-table", "1"});
    ASSERT_EQ(outcome.exitCode, 0) << outcome.output;
    for (const char* words : {"| keyboard |", "| 32 + 64 |", "Reducing"})
        EXPECT_TRUE(outcome.says(words)) << outcome.output;
}

}  // namespace
}  // namespace fl::test
