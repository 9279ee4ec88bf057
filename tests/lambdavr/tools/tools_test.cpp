// lambdavr's check, add, list, remove and inspect, as a player runs them.
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
#include "support/archives.h"
#include "support/places.h"
#include "support/process.h"

namespace fl::test {
namespace {

namespace fs = std::filesystem;
using Names = std::vector<std::string>;

#ifdef __aarch64__
constexpr const char* kCpu = "arm64";
#else
constexpr const char* kCpu = "amd64";
#endif

Path range() {
    return buildFolder() / "share/framelight/range";
}

Path home() {
    return outputFolder() / "my höme";
}

Outcome lambdavr(Names words, const std::string& typed = "") {
    words.insert(words.begin(),
                 {"sh", "-c", R"(printf %s "$0" | "$@")", typed, buildFolder() / "bin/lambdavr"});
    words.insert(words.end(), {"--home", home()});
    return run(words, {"HOME=" + outputFolder().string()});
}

void expectProblems(const Outcome& outcome, const Names& causes) {
    EXPECT_EQ(outcome.exitCode, 1);
    for (const std::string& cause : causes)
        EXPECT_TRUE(outcome.says(cause)) << cause << " in:\n" << outcome.output;
}

class Check : public testing::Test {
protected:
    Check() {
        create_directories(game);
        copy(range(), game, fs::copy_options::recursive);
    }

    Outcome check() const { return lambdavr({"check", "--data", game.parent_path(), "--game", "mod"}); }

    void patchLibrary(size_t offset, int value) const {
        Bytes file = readFile(library, SIZE_MAX);
        file[offset] = static_cast<std::byte>(value);
        writeFile(library, file);
    }

    Path game = outputFolder() / "data/mod";
    Path library = game / fl::format("dlls/range_{}.so", kCpu);
};

TEST_F(Check, AWholeGamePasses) {
    const Outcome outcome = check();
    EXPECT_EQ(outcome.exitCode, 0);
    EXPECT_TRUE(outcome.says("Read 3 maps") && outcome.says("All is well")) << outcome.output;
}

TEST_F(Check, EachMissingOrTruncatedFileIsNamed) {
    for (const char* name : {"maps/yard.bsp", "models/valve.mdl", "sprites/ring.spr"})
        resize_file(game / name, file_size(game / name) / 2);
    resize_file(game / "sound/beep.wav", 10);
    writeFile(game / "PAK0.PAK", asBytes("PACK"));
    fs::remove(game / "range.wad");
    fs::remove(game / "sprites/glow.spr");
    expectProblems(check(), {"maps/yard.bsp", "models/valve.mdl", "sprites/ring.spr", "sound/beep.wav",
                             "PAK0.PAK", "WADs are missing: range.wad", "sprites/glow.spr is missing",
                             "Verify integrity", "Problems: 8"});
}

TEST_F(Check, AModelWithoutItsTextureFileAndTextInUtf16AreProblems) {
    constexpr size_t kTextureCountOffset = 180;
    Bytes model = readFile(game / "models/splinter.mdl", SIZE_MAX);
    model[kTextureCountOffset] = {};
    writeFile(game / "models/splinter.mdl", model);
    writeFile(game / "titles.txt", asBytes({"x\0y\0", 4}));
    expectProblems(check(), {"models/splinterT.mdl is missing", "titles.txt is not text", "Problems: 2"});

    copy(range() / "models/splinter.mdl", game / "models/SplinterT.mdl");
    current_path(game / "maps");
    const Outcome inspected = lambdavr({"inspect", "../models/splinter.mdl"});
    current_path(outputFolder());
    EXPECT_TRUE(inspected.output.starts_with('{')) << inspected.output;
}

TEST_F(Check, ALibraryThatCannotLoadIsExplainedHereAndAtTheStart) {
    resize_file(library, file_size(library) / 2);
    expectProblems(check(), {"is cut short", "install the game again"});
    expectProblems(lambdavr({"--data", game.parent_path(), "--game", "mod", "--headless"}), {"is cut short"});
    patchLibrary(18, 243);
    expectProblems(check(), {"is for another CPU"});
    fs::remove(library);
    expectProblems(check(), {"dlls/range.dll or .so is missing", "install the game again"});
}

TEST_F(Check, WithoutHalfLifeItSaysHowToGetIt) {
    expectProblems(lambdavr({"check"}), {"Steam", "--data"});
}

TEST(Packages, AreAddedListedAndRemovedAtATerminal) {
    const Path mod =
        writeArchive(outputFolder() / "mod.zip", {{"Mod/liblist.gam", "game \"Zoë's\""}, {"Read me.htm"}});
    const Outcome added = lambdavr({"add", mod});
    EXPECT_TRUE(added.says("Added the mod Zoë's, as mod.") && added.says("Left out: read me.htm."))
        << added.output;
    const Path map = sourceFolder() / "tests/lambdavr/game/server/maps/course.bsp";
    EXPECT_EQ(lambdavr({"add", map, "--game", "range"}).exitCode, 0);
    const Outcome played =
        lambdavr({"--game", "range", "--map", "course", "--headless", "--diag=eye_size=16", "+quit"});
    EXPECT_EQ(played.exitCode, 0) << played.output;

    const Outcome listed = lambdavr({"list"});
    EXPECT_TRUE(listed.says("Zoë's, 0.1 MB") && listed.says("map pack  range")) << listed.output;
    EXPECT_EQ(lambdavr({"remove", "Mod"}).exitCode, 0);
    EXPECT_FALSE(lambdavr({"list"}).says("Zoë's"));
    expectProblems(lambdavr({"remove", "mod"}), {"nothing called mod", "lambdavr list"});
}

TEST(Packages, ConsentIsTypedOrGivenBeforehand) {
    const Path file = writeArchive(outputFolder() / "libs.zip", {{"valve/dlls/hl_arm64.so"}});
    expectProblems(lambdavr({"add", file}), {"changes the code of valve", "consent"});
    expectProblems(lambdavr({"add", file}, "no\n"), {"consent"});
    EXPECT_FALSE(lambdavr({"list"}).says("libs"));
    EXPECT_EQ(lambdavr({"add", file}, "Yes\n").exitCode, 0);
    EXPECT_EQ(lambdavr({"remove", "libs"}).exitCode, 0);
    EXPECT_EQ(lambdavr({"add", file, "--yes"}).exitCode, 0);
}

TEST(Inspect, EachKindOfFileBecomesJson) {
    const auto inspect = [](const Path& file) {
        return nlohmann::json::parse(lambdavr({"inspect", file}).output);
    };
    EXPECT_EQ(inspect(range() / "maps/range.bsp")["entities"][0]["classname"], "worldspawn");
    EXPECT_GT(
        inspect(range() / "models/v_pistol.mdl")["body_parts"][0]["variants"][0]["meshes"][0]["triangles"],
        0);
    EXPECT_EQ(inspect(range() / "sprites/glow.spr")["blend"], "additive");
    EXPECT_GT(inspect(range() / "range.wad")["textures"].size(), 9u);

    std::string pak("PACK\x0c\0\0\0\x40\0\0\0a\"\xff", 15);
    pak.resize(12 + 64);
    writeFile(outputFolder() / "no extension", asBytes(pak));
    EXPECT_EQ(inspect(outputFolder() / "no extension")["files"][0]["name"], "a\"\uFFFD");
    expectProblems(lambdavr({"inspect", range() / "liblist.gam"}), {"is not a map"});
}

}  // namespace
}  // namespace fl::test
