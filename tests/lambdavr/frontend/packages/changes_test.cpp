// Where archives land, what counts as an update, and what a removal leaves.
#include <gmock/gmock.h>

#include "core/base/error.h"
#include "goldsrc/files/file_view.h"
#include "home.h"
#include "lambdavr/frontend/packages/downloads.h"
#include "lambdavr/frontend/packages/map_search.h"
#include "lambdavr/frontend/packages/plan.h"

namespace fl::packages {
namespace {

using testing::HasSubstr;
using testing::ThrowsMessage;
using Entries = std::vector<test::ArchiveEntry>;
using Names = std::vector<std::string>;
using Kind = test::ArchiveEntry::Kind;

class Packages : public testing::Test {
protected:
    Packages() {
        for (const char* name : {"liblist.gam", "maps/c0a0.bsp", "skill.cfg"})
            put(data / "valve" / name, "steam's");
    }

    static void put(const Path& path, std::string_view text) { writeFile(path, asBytes(text)); }

    std::string add(const std::string& file, const Entries& entries) {
        std::string said;
        const Path archive = test::writeArchive(test::outputFolder() / file, entries);
        for (const std::string& sentence : packages::add({archive, data, home, "valve", consent}))
            said += sentence;
        return said;
    }

    // As "KIND NAME: FILE FILE".
    Names installed() const {
        Names lines;
        for (const Package& package : installedPackages(home)) {
            std::string& line = lines.emplace_back(fl::format("{} {}:", nameOf(package.kind), package.name));
            for (const auto& [name, contents] : filesBelow(package.folder)) line += ' ' + name;
        }
        std::ranges::sort(lines);
        return lines;
    }

    Names installedAlone(const std::string& file, const Names& names) {
        remove_all(home);
        Entries entries;
        for (const std::string& name : names) entries.push_back({name});
        add(file, entries);
        return installed();
    }

    goldsrc::FileSystem mount(const std::string& game, const std::string& pack = "") const {
        goldsrc::Sources sources = sourcesOf(data, home, game);
        if (!pack.empty()) sources.pack = findPack(home, pack).value().source();
        return goldsrc::FileSystem(sources);
    }

    std::string read(const std::string& game, const char* name, const std::string& pack = "") const {
        return std::string(asText(mount(game, pack).readIfPresent(name).value_or(Bytes())));
    }

    Path data = test::outputFolder() / "data";
    Path home = test::outputFolder() / "my höme";
    Names stakes;
    bool agrees = true;
    Consent consent = [this](const std::string& stake) {
        stakes.push_back(stake);
        return agrees;
    };
};

TEST_F(Packages, ModsLandInTheirGameHoweverTheyAreWrapped) {
    EXPECT_EQ(
        installedAlone("a.7z", {"Read Me.txt", "v2/MyMod/LIBLIST.GAM", "v2/MyMod/Maps/A.bsp",
                                "v2/MyMod/saves/quick.sav", "v2/MyMod/VR-Weapons.ini", "v2/src/dlls/a.dll"}),
        Names{"mod mymod: mymod/liblist.gam mymod/maps/a.bsp"});
    EXPECT_EQ(
        installedAlone("Bare.zip", {"liblist.gam", "maps\\a.bsp", "Icon\r", "liblist.gam:Zone.Identifier"}),
        Names{"mod bare: bare/liblist.gam bare/maps/a.bsp"});
    EXPECT_EQ(installedAlone("b.zip", {"m/liblist.gam", "m_addon/maps/b.bsp", "m_hd/models/a.mdl", "own.wad",
                                       "valve/skill.cfg"}),
              Names{"mod m: m/liblist.gam m/own.wad m/skill.cfg m_addon/maps/b.bsp m_hd/models/a.mdl"});
    EXPECT_EQ(installedAlone("g.zip", {"Gun/dlls/hl.so"}), Names{"mod gun: gun/dlls/hl.so gun/liblist.gam"});
    EXPECT_EQ(stakes, Names{});
    EXPECT_EQ(
        installedAlone("libs.zip", {"valve/dlls/hl_arm64.so", "gearbox/cl_dlls/client_arm64.so"}),
        (Names{"add-on libs-2: valve/dlls/hl_arm64.so", "add-on libs: gearbox/cl_dlls/client_arm64.so"}));
    EXPECT_EQ(stakes.size(), 2);
}

TEST_F(Packages, MapsLandWhereTheEngineLooksHoweverTheyArePacked) {
    EXPECT_EQ(installedAlone("Café Maps.tar.gz", {"./C/maps/é.bsp", "./C/c.wad", "./C/sound/media/a.wav"}),
              Names{"map pack caf-maps: valve/c.wad valve/maps/é.bsp valve/sound/media/a.wav"});
    EXPECT_EQ(installedAlone("of.zip", {"gearbox/maps/a.bsp", "__MACOSX/gearbox/maps/._a.bsp"}),
              Names{"map pack of: gearbox/maps/a.bsp"});
    EXPECT_EQ(
        installedAlone("p.zip", {"a.bsp", "wads/a.wad", "gfx/env/aup.tga", "sky/adn.tga", "a.jpg", "a.nod"}),
        Names{"map pack p: valve/a.wad valve/gfx/env/adn.tga valve/gfx/env/aup.tga valve/maps/a.bsp "
              "valve/maps/graphs/a.nod"});
    EXPECT_EQ(installedAlone("p.zip", {"Maps/P/maps/part/a.bsp", "Maps/P/models/gearbox/a.mdl", "own.wad"}),
              Names{"map pack p: valve/maps/part/a.bsp valve/models/gearbox/a.mdl valve/own.wad"});
    EXPECT_EQ(
        installedAlone("p.zip", {"Sierra/Half-Life/valve/liblist.gam", "Sierra/Half-Life/valve/maps/a.bsp"}),
        Names{"map pack p: valve/maps/a.bsp"});
    EXPECT_EQ(stakes, Names{});

    goldsrc::FileBuilder pak;
    pak.append(goldsrc::Magic{'P', 'A', 'C', 'K'});
    pak.append(IVec2(12, 64));
    pak.append(goldsrc::FixedText<56>("Maps/Packed.bsp"));
    pak.append(IVec2());
    add("old.zip", {{"PAK1.PAK", std::string(asText(pak.finish()))}});
    EXPECT_EQ(findPack(home, "old").value().maps, Names{"packed"});
}

TEST_F(Packages, CaptionsAndModelsApplyToTheWholeGame) {
    EXPECT_EQ(installedAlone("hook.zip", {"Build/svencoop/captionmod/dictionary.csv", "Build/MetaHook.exe",
                                          "Build/svencoop/metahook/dlls/a.dll",
                                          "Build/echoes/captionmod/dictionary.csv"}),
              Names{"add-on hook: valve/captionmod/dictionary.csv"});
    add("guns.zip", {{"v_crowbar.mdl", "new"}, {"valve_german/maps/c0a0.bsp"}});
    EXPECT_EQ(read("valve", "models/v_crowbar.mdl"), "new");
}

TEST_F(Packages, WhatIsLeftOutIsNamed) {
    EXPECT_THAT(
        add("a.tar.gz", {{"maps/a.bsp"}, {"setup.exe"}, {"maps/b.bsp", "a.bsp", Kind::Link}, {"shot.jpg"}}),
        HasSubstr("Left out: maps/b.bsp, setup.exe, shot.jpg."));
}

TEST_F(Packages, APacksFilesApplyOnlyWithItsMapsAndAfterThePlayersOwn) {
    put(home / "Valve/models/a.mdl", "mine");
    EXPECT_THAT(add("p.zip", {{"maps/c0a0.bsp", "pack's"},
                              {"maps/b.bsp"},
                              {"skill.cfg", "pack's"},
                              {"models/a.mdl", "pack's"}}),
                HasSubstr("Your own files come before these of its: models/a.mdl."));
    for (const char* name : {"maps/c0a0.bsp", "skill.cfg"}) {
        EXPECT_EQ(read("valve", name), "steam's");
        EXPECT_EQ(read("valve", name, "p"), "pack's");
    }
    EXPECT_EQ(read("valve", "models/a.mdl", "p"), "mine");
    EXPECT_NE(mount("valve", "p").scratchFolder(), mount("valve").scratchFolder());

    const auto packOf = [&](const char* map) {
        return findMap(mount("valve", "p"), map).pack.value_or(Package()).name;
    };
    EXPECT_EQ(packOf("c0a0") + '|' + packOf("B.bsp") + '|' + packOf("P:c0a0") + '|' + packOf(":b"), "|p|p|");
    EXPECT_THROW(packOf("../mods:a"), Error);
}

TEST_F(Packages, AnUpdateIsTheSameGameWithOnlyItsNewFiles) {
    const std::string list = "game \"My Mod\"\nstartmap a";
    add("mymod-1.0.zip", {{"liblist.gam", list}, {"maps/a.bsp", "1"}, {"maps/old.bsp"}});
    put(home / "mymod-1.0/saves/mine.sav", "save");
    EXPECT_THAT(add("mymod-1.1 (1).zip", {{"liblist.gam", list}, {"maps/a.bsp", "2"}}), HasSubstr("Updated"));
    add("download.zip", {{"liblist.gam", list}, {"maps/a.bsp", "3"}});
    add("x.zip", {{"MyMod_v2/liblist.gam", list}, {"MyMod_v2/maps/a.bsp", "4"}});
    EXPECT_EQ(installed(), Names{"mod mymod-1.0: mymod-1.0/liblist.gam mymod-1.0/maps/a.bsp"});
    EXPECT_EQ(read("mymod-1.0", "maps/a.bsp"), "4");
    EXPECT_EQ(filesBelow(home), (Files{{"mymod-1.0/saves/mine.sav", "save"}}));
    EXPECT_EQ(stakes, Names{});

    add("e2.zip", {{"episode 2/liblist.gam", list}});
    add("e3.zip", {{"episode 3/liblist.gam", list}});
    EXPECT_EQ(gamesIn(home).size(), 3);
}

TEST_F(Packages, APatchLiesOverItsModAndAnotherModOfThatNameNeedsConsent) {
    add("m.zip", {{"m/liblist.gam", "game One\nstartmap a"}, {"m/maps/a.bsp", "1"}, {"m/maps/b.bsp", "1"}});
    add("fix.zip", {{"m/liblist.gam", "game One\nstartmap a"}, {"m/maps/b.bsp", "2"}});
    EXPECT_EQ(read("m", "maps/a.bsp") + read("m", "maps/b.bsp"), "12");

    agrees = false;
    EXPECT_THROW(add("n.zip", {{"m/liblist.gam", "game Two"}}), Error);
    EXPECT_EQ(stakes, (Names{"fix changes the maps of One itself, until you remove it",
                             "Two takes the place of One, and gets its saves"}));
    EXPECT_EQ(mount("m").game().title, "One");
}

TEST_F(Packages, PacksOfOneNameAreTheSameOnlyIfTheyShareAMap) {
    add("maps.zip", {{"a.bsp"}, {"b.bsp"}});
    add("maps (1).zip", {{"c.bsp"}});
    add("Maps_v2.zip", {{"a.bsp"}});
    EXPECT_EQ(installed(), (Names{"map pack maps-2: valve/maps/c.bsp", "map pack maps: valve/maps/a.bsp"}));
}

// As the releases that had no packages left them.
TEST_F(Packages, WhatLiesInThePlayersFolderIsUpdatedAndRemovedToo) {
    const Files own{{"Old/liblist.gam", "startmap a"},
                    {"Old/maps/a.bsp", "1"},
                    {"Old/saves/mine.sav", "save"},
                    {"Old/vr-weapons.ini", "grips"},
                    {"valve/maps/b.bsp", "1"}};
    for (const auto& [name, contents] : own) put(home / name, contents);
    add("old.zip", {{"old/liblist.gam", "startmap a"}, {"old/maps/a.bsp", "2"}});
    add("b.zip", {{"b.bsp", "2"}});
    EXPECT_EQ(read("old", "maps/a.bsp"), "2");
    EXPECT_EQ(read("valve", "maps/b.bsp", findMap(mount("valve"), "b").pack.value().name), "2");
    EXPECT_EQ(filesBelow(home), own);

    agrees = false;
    EXPECT_THROW(remove(home, "old", consent), Error);
    EXPECT_EQ(filesBelow(home), own);
    agrees = true;
    remove(home, "old", consent);
    EXPECT_EQ(filesBelow(home / "Old"), (Files{{"saves/mine.sav", "save"}, {"vr-weapons.ini", "grips"}}));
    EXPECT_TRUE(gamesIn(home).empty());
    EXPECT_THROW(remove(home, "../data/valve", consent), Error);
}

TEST_F(Packages, ARemovedPackStaysOnlyForItsSaves) {
    add("p.zip", {{"a.bsp"}});
    put(home / "valve/saves/mine.sav", saveMadeIn("p"));
    EXPECT_THAT(remove(home, "p", consent).back(), HasSubstr("still load"));
    EXPECT_EQ(installed(), Names{});
    EXPECT_FALSE(findMap(mount("valve"), "a").pack);
    EXPECT_TRUE(mount("valve", "p").exists("maps/a.bsp"));

    std::filesystem::remove(home / "valve/saves/mine.sav");
    add("q.zip", {{"b.bsp"}});
    remove(home, "q", consent);
    EXPECT_EQ(filesBelow(Places(home).top), Files{});
}

TEST_F(Packages, AnArchiveThatIsRefusedInstallsNothing) {
    const auto expectRefusal = [&](const Entries& entries, const char* cause, const char* file = "a.tar.gz") {
        EXPECT_THAT([&] { add(file, entries); }, ThrowsMessage<Error>(HasSubstr(cause)))
            << entries.back().name;
    };
    for (const std::string& name : Names{"../out.txt", "maps/../../out.txt", "maps\\..\\..\\out.txt",
                                         "C:\\out.txt", test::outputFolder() / "out.txt"})
        expectRefusal({{"maps/a.bsp"}, {name}}, "leads out of its folder");
    for (const test::ArchiveEntry& entry : Entries{{"maps/up", "../..", Kind::Link},
                                                   {"maps/b.bsp", "/etc", Kind::Link},
                                                   {"b.bsp", "../out.txt", Kind::HardLink},
                                                   {"pipe", "", Kind::Pipe}})
        expectRefusal({{"maps/a.bsp"}, entry}, "is a device, or a link that leads out");
    for (const std::string folder : {"vr-dumps", "Settings.cfg", "lambdavr.log", "vr-diag.ini", ".added"})
        expectRefusal({{"m/liblist.gam"}, {folder + "/liblist.gam"}}, "cannot be the name");
    expectRefusal({{"maps/" + std::string(600, 'a')}}, "name over the limit");
    const std::string zeros(40 << 20, 0);
    expectRefusal({{"a.bsp", zeros}, {"b.bsp", zeros}}, "unpacks to over", "bomb.zip");
    Entries games;
    while (games.size() < 257) games.push_back({fl::format("{}/liblist.gam", games.size())});
    expectRefusal(games, "more games than");
    expectRefusal({{"a.txt"}, {"inner.zip"}}, "holds no game library, mod or map, but only a.txt, inner.zip");

    const Path cut = test::writeArchive(test::outputFolder() / "cut.zip", {{"a.bsp"}, {"b.bsp"}});
    resize_file(cut, file_size(cut) - 30);
    EXPECT_THAT([&] { packages::add({cut, data, home}); }, ThrowsMessage<Error>(HasSubstr("cannot unpack")));
    EXPECT_EQ(filesBelow(Places(home).top), Files{});
    EXPECT_EQ(entriesOf(home).size(), 1);
    EXPECT_FALSE(exists(test::outputFolder() / "out.txt"));
}

TEST_F(Packages, ProgressRisesToAll) {
    const std::string contents(600'000, 'a');
    std::vector<float> shares;
    packages::add({.file = test::writeArchive(test::outputFolder() / "a.zip",
                                              {{"a.bsp", contents}, {"b.bsp", contents}}),
                   .home = home,
                   .progress = [&](float share) { shares.push_back(share); }});
    EXPECT_TRUE(std::ranges::is_sorted(shares));
    EXPECT_LT(shares.front(), 0.3);
    EXPECT_EQ(shares.back(), 1);
}

TEST(Downloads, AreWhereTheDesktopSays) {
    const Path home = test::outputFolder();
    ::setenv("HOME", home.c_str(), 1);
    ::unsetenv("XDG_CONFIG_HOME");
    EXPECT_EQ(downloadsFolder(), home / "Downloads");
    writeFile(home / ".config/user-dirs.dirs", asBytes("# a\nXDG_DOWNLOAD_DIR=\"$HOME/Téléchargements\"\n"));
    EXPECT_EQ(downloadsFolder(), home / "Téléchargements");
}

}  // namespace
}  // namespace fl::packages
