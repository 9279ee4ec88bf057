// lambdavr's check, add and inspect, as a player runs them.
#include <archive.h>
#include <archive_entry.h>
#include <gtest/gtest.h>
#include <nlohmann/json.hpp>

#include "core/base/text.h"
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
    EXPECT_TRUE(outcome.says("Read 2 maps") && outcome.says("All is well")) << outcome.output;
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
                             "Verify integrity", "Problems: 7"});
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

// Each entry holds its own name, unless it has a mark: "name>target" is a link, "name=target" a hard link,
// "name|" a pipe, "name!" native code and "name*" 40 MB of zeros.
Path pack(const std::string& file, const Names& names) {
    const Path path = outputFolder() / file;
    archive* writer = archive_write_new();
    if (file.ends_with(".zip")) archive_write_set_format_zip(writer);
    if (file.ends_with(".7z")) archive_write_set_format_7zip(writer);
    if (file.ends_with(".tar.gz") && archive_write_set_format_gnutar(writer) == ARCHIVE_OK)
        archive_write_add_filter_gzip(writer);
    archive_write_open_filename(writer, path.c_str());
    for (const std::string& name : names) {
        const size_t at = std::min(name.find_first_of(">=|!*"), name.size());
        const char mark = name[at];
        const std::string contents = mark == 0     ? name
                                     : mark == '!' ? "\177ELF"
                                                   : std::string(mark == '*' ? 40 << 20 : 0, 0);
        archive_entry* entry = archive_entry_new();
        archive_entry_set_pathname(entry, name.substr(0, at).c_str());
        archive_entry_set_mode(entry, (mark == '>' ? AE_IFLNK : mark == '|' ? AE_IFIFO : AE_IFREG) | 0644);
        if (mark == '>') archive_entry_set_symlink(entry, &name[at + 1]);
        if (mark == '=') archive_entry_set_hardlink(entry, &name[at + 1]);
        archive_entry_set_size(entry, std::ssize(contents));
        archive_write_header(writer, entry);
        archive_write_data(writer, contents.data(), contents.size());
        archive_entry_free(entry);
    }
    archive_write_free(writer);
    return path;
}

Names takeInstalled() {
    Names names;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::recursive_directory_iterator(home(), ignored)) {
        if (!entry.is_directory()) names.push_back(entry.path().lexically_relative(home()));
    }
    fs::remove_all(home());
    std::ranges::sort(names);
    return names;
}

Names installedBy(const std::string& file, const Names& names) {
    const Outcome outcome = lambdavr({"add", pack(file, names), "--yes"});
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
    return takeInstalled();
}

TEST(Add, ArchivesAsPeoplePackThemLandWhereTheyAreFound) {
    EXPECT_EQ(installedBy("libs.zip", {"valve/dlls/hl_arm64.so", "valve/cl_dlls/client_arm64.so"}),
              (Names{"valve/cl_dlls/client_arm64.so", "valve/dlls/hl_arm64.so"}));
    EXPECT_EQ(installedBy("mod.7z", {"Read Me.txt", "v2/MyMod/LIBLIST.GAM", "v2/MyMod/Maps/A.bsp",
                                     "v2/MyMod/saves/quick.sav"}),
              (Names{"mymod/liblist.gam", "mymod/maps/a.bsp"}));
    EXPECT_EQ(installedBy("Bare.zip", {"liblist.gam", "maps\\a.bsp"}),
              (Names{"bare/liblist.gam", "bare/maps/a.bsp"}));
    EXPECT_EQ(installedBy("pack.tar.gz",
                          {"./Café Maps/maps/é.bsp", "./Café Maps/c.wad", "./Café Maps/sound/media/a.wav"}),
              (Names{"valve/c.wad", "valve/maps/é.bsp", "valve/sound/media/a.wav"}));
    EXPECT_EQ(installedBy("of.zip", {"gearbox/maps/a.bsp", "__MACOSX/gearbox/maps/._a.bsp"}),
              Names{"gearbox/maps/a.bsp"});
    EXPECT_EQ(installedBy("loose.zip", {"a.bsp", "a.wad"}), (Names{"valve/a.wad", "valve/maps/a.bsp"}));
}

TEST(Add, WhatIsThePlayersOwnStays) {
    EXPECT_EQ(installedBy("a.zip", {"valve/maps/a.bsp", "valve/Saves", "valve/VR-Weapons.ini",
                                    "valve/vr-weapons.ini.new/a"}),
              Names{"valve/maps/a.bsp"});

    writeFile(home() / "Valve/saves/quick.sav", {});
    EXPECT_EQ(installedBy("b.zip", {"valve/maps/a.bsp"}),
              (Names{"Valve/maps/a.bsp", "Valve/saves/quick.sav"}));
}

TEST(Add, AMapAloneIsThenPlayed) {
    EXPECT_EQ(
        lambdavr({"add", sourceFolder() / "tests/lambdavr/game/server/maps/course.bsp", "--game", "range"})
            .exitCode,
        0);
    const Outcome played =
        lambdavr({"--game", "range", "--map", "course", "--headless", "--diag=eye_size=16", "+quit"});
    EXPECT_EQ(played.exitCode, 0) << played.output;
}

TEST(Add, NativeCodeNeedsConsent) {
    for (const char* code : {"mod/dlls/a.SO", "mod/maps/hidden.bsp!"}) {
        const Path file = pack("mod.zip", {"mod/liblist.gam", code});
        expectProblems(lambdavr({"add", file}), {"consent"});
        expectProblems(lambdavr({"add", file}, "no\n"), {"consent"});
        EXPECT_EQ(takeInstalled(), Names{});
        EXPECT_EQ(lambdavr({"add", file}, "Yes\n").exitCode, 0);
        EXPECT_EQ(takeInstalled().size(), 2u);
    }
}

TEST(Add, AnArchiveThatIsRefusedInstallsNothing) {
    const auto refusal = [](const std::string& entry) {
        return lambdavr({"add", pack("a.tar.gz", {"maps/a.bsp", entry})});
    };
    for (const std::string& name :
         Names{"../out.txt", "maps/../../out.txt", "maps\\..\\..\\out.txt", outputFolder() / "out.txt"})
        expectProblems(refusal(name), {"leads out of its folder"});
    expectProblems(refusal("C:\\out.txt"), {"leads out of its folder"});
    for (const char* entry : {"maps/up>..", "maps/b.bsp=../out.txt", "maps/pipe|"})
        expectProblems(refusal(entry), {"is a link or a device"});
    for (const std::string folder : {"vr-dumps", "Settings.cfg", "lambdavr.log", "vr-diag.ini", ".ssh"})
        expectProblems(refusal(folder + "/liblist.gam"), {"cannot be the name"});
    expectProblems(refusal("maps/" + std::string(600, 'a')), {"name over the limit"});
    expectProblems(lambdavr({"add", pack("bomb.zip", {"maps/a.bsp*", "maps/b.bsp*"})}), {"unpacks to over"});
    Names games;
    while (games.size() < 257) games.push_back(fl::format("{}/liblist.gam", games.size()));
    expectProblems(lambdavr({"add", pack("games.zip", games)}), {"more games than"});
    expectProblems(lambdavr({"add", pack("text.zip", {"a.txt"})}), {"holds no game"});

    const Path cut = pack("cut.zip", {"maps/a.bsp", "maps/b.bsp"});
    resize_file(cut, file_size(cut) - 30);
    expectProblems(lambdavr({"add", cut}), {"cannot unpack"});
    EXPECT_EQ(takeInstalled(), Names{});
    EXPECT_FALSE(exists(outputFolder() / "out.txt"));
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
