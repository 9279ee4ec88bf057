// The file system, the text files, and the model cache on top of them.
#include <cstring>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "goldsrc/files/encoding.h"
#include "goldsrc/files/file_view.h"
#include "goldsrc/files/steam.h"
#include "goldsrc/files/text_file.h"
#include "goldsrc/formats/model_cache.h"
#include "support/library_header.h"
#include "support/places.h"

namespace fl::goldsrc {
namespace {

using Names = std::vector<std::string>;

Bytes makePak(const std::vector<KeyValue>& files) {
    FileBuilder pak;
    pak.append(Magic{'P', 'A', 'C', 'K'});
    pak.append(IVec2(12, files.size() * 64));
    auto offset = static_cast<int>(12 + files.size() * 64);
    for (const auto& [name, text] : files) {
        pak.append(FixedText<56>(name));
        pak.append(IVec2(offset, text.size()));
        offset += static_cast<int>(text.size());
    }
    for (const auto& [name, text] : files) pak.append(std::vector<char>(text.begin(), text.end()));
    return pak.finish();
}

class Files : public testing::Test {
protected:
    void put(const std::string& path, std::string_view text) const { writeFile(root / path, asBytes(text)); }
    FileSystem mount(std::string_view game = "valve") const { return {root / "data", root / "home", game}; }
    std::string read(std::string_view name, std::string_view game = "valve") const {
        return std::string(asText(mount(game).read(name)));
    }

    const Path root = test::outputFolder() / "Jeux vidéo";
};

TEST_F(Files, IgnoreCaseAndTakeEitherSlash) {
    put("data/Valve/Models/Barney.MDL", "guard");
    EXPECT_EQ(read("models/barney.mdl"), "guard");
    EXPECT_EQ(read("\\MODELS\\\\.\\x\\..\\barney.mdl", "VALVE"), "guard");
    EXPECT_FALSE(mount().exists("models"));
    EXPECT_THROW(read("models/gman.mdl"), Error);
    EXPECT_EQ(mount().list("Models\\", ".Mdl"), Names{"models/barney.mdl"});
    EXPECT_EQ(mount().list("", ".mdl"), Names{});
}

TEST_F(Files, AreSearchedInOrder) {
    put("data/mod/liblist.gam", "fallback_dir \"base\"");
    const Names order{"home/mod",  "home/mod_hd", "data/mod_addon",   "data/mod_hd",   "data/mod",
                      "data/base", "home/valve",  "data/valve_addon", "data/valve_hd", "data/valve"};
    for (const std::string& folder : order) put(folder + "/a.txt", folder);
    for (const std::string& folder : order) {
        EXPECT_EQ(read("A.txt", "mod"), folder);
        remove(root / folder / "a.txt");
    }
}

TEST_F(Files, LooseOnesOverrideLaterPaksWhichOverrideEarlier) {
    put("data/valve/PAK2.PAK", asText(makePak({{"a", "2"}, {"b", "2"}, {"Maps\\C", "2"}, {"../d", "2"}})));
    put("data/valve/pak10.pak", asText(makePak({{"a", "10"}, {"b", "10"}})));
    put("data/valve/pak11.pak", asText(makePak({{"b", "cut short"}})).substr(0, 80));
    put("data/valve/a", "loose");
    EXPECT_EQ(read("a"), "loose");
    EXPECT_EQ(read("b"), "10");
    EXPECT_EQ(read("maps/c"), "2");
    EXPECT_FALSE(mount().exists("../d"));
    EXPECT_EQ(mount().modifiedTime("b"), mount().modifiedTime("pak10.pak"));
}

TEST_F(Files, NoNameLeavesTheFolders) {
    put("data/valve/liblist.gam", "fallback_dir \"..\"\ngamedll_linux \"../../secret.so\"");
    put("home/valve/a", "");
    put("data/secret", "");
    put("home/secret", "");
    const FileSystem files = mount();
    for (const std::string& name :
         Names{"../secret", "a/../../secret", "..\\secret", "c:\\secret", "", {"a\0b", 3}}) {
        EXPECT_FALSE(files.exists(name)) << name;
        EXPECT_THROW(files.write(name, {}), Error) << name;
    }
    EXPECT_FALSE(files.exists((root / "data/secret").string()));
    EXPECT_EQ(files.folders().size(), 2);
    EXPECT_THROW(files.serverLibrary(), Error);
    EXPECT_THROW(mount("../data"), Error);
    EXPECT_THROW(mount("absent"), Error);
}

TEST_F(Files, NoLiblistLeadsToALibraryOrFolderOutside) {
    const std::string library = "evil" + parseGameInfo("", "gamedll x").serverLibrary.substr(1);
    for (const char* folder : {"", "data", "home", "elsewhere"})
        writeFile(root / folder / library, test::libraryHeader());
    for (const std::string& path :
         Names{"..", "../..", "..\\..\\elsewhere", "x/../..", "c:..", root / "elsewhere"}) {
        put("data/mod/liblist.gam", fl::format("fallback_dir \"{0}\"\ngamedll \"{0}/evil.so\"", path));
        EXPECT_EQ(mount("mod").folders().size(), 1) << path;
        EXPECT_THROW(mount("mod").serverLibrary(), Error) << path;
    }
}

TEST_F(Files, ALibraryInAPakIsNotLoaded) {
    const std::string library(asText(test::libraryHeader()));
    put("data/valve/pak0.pak", asText(makePak({{parseGameInfo("valve", "").serverLibrary, library}})));
    EXPECT_THROW(mount().serverLibrary(), Error);
}

TEST_F(Files, TheEngineAndALibraryGetTheSameTidiedText) {
    const std::string saved = "\xEF\xBB\xBFone\rtwo\r\nthree\r";
    put("data/valve/Sentences.TXT", saved);
    put("data/valve/graph.nod", saved);
    const FileSystem files = mount();
    EXPECT_EQ(readText(files, "sentences.txt"), "one\ntwo\r\nthree\n");
    EXPECT_EQ(readForLibrary(files, "Sentences.TXT"), readText(files, "sentences.txt"));
    EXPECT_EQ(readForLibrary(files, "graph.nod"), saved);
    EXPECT_EQ(readForLibrary(files, "absent.txt"), std::nullopt);
}

TEST(Encoding, TextIsAsItsAuthorSavedIt) {
    EXPECT_EQ(decodeText("\xEF\xBB\xBFМеза’s"), "Меза’s");
    EXPECT_EQ(decodeText({"\xFF\xFE\x16\x04!\0\x3D\xD8\x00\xDE", 10}), "Ж!😀");
    EXPECT_EQ(decodeText({"\xFE\xFF\x04\x16\xDC\x00\0!", 8}), "Ж\uFFFD!");
    EXPECT_EQ(decodeText("// \xA9 1998\n“Меза”\n\x93Th\xE9\x94\x81"), "// © 1998\n“Меза”\n“Thé”\uFFFD");
    EXPECT_EQ(decodeText("\xCC\xE5\xE7\xE0", "russian"), "Меза");
    EXPECT_EQ(decodeText("\xA3\xF3\x64\x9F", "polish"), "Łódź");
    EXPECT_EQ(lettersOf(std::string(5000, '\xE9')), std::u32string(5000, U'é'));
}

TEST_F(Files, TextMayBeUtf16AndANameInTheCodePage) {
    const std::string_view saved("\xFF\xFE\x16\x04\r\0", 6);
    for (const char* name : {"titles.txt", "a.cfg", "resource/a.txt"})
        put(std::string("data/valve/") + name, saved);
    put("data/valve/liblist.gam", "game \"Gordon\x92s\"");
    const FileSystem files = mount();
    EXPECT_EQ(files.game().title, "Gordon’s");
    EXPECT_EQ(readText(files, "titles.txt"), "Ж\n");
    EXPECT_EQ(configReaderOf(files)("a.cfg"), "Ж\r");
    EXPECT_EQ(readForLibrary(files, "titles.txt"), "Ж\n");
    EXPECT_EQ(readForLibrary(files, "Resource\\a.txt"), saved);
}

TEST_F(Files, WhatIsNotTextIsNamed) {
    const std::string_view text("g\0a\0", 4);
    put("data/valve/titles.txt", text);
    testing::internal::CaptureStderr();
    EXPECT_EQ(readText(mount(), "titles.txt"), "");
    EXPECT_EQ(readText(mount(), "absent.txt"), "");
    EXPECT_EQ(testing::internal::GetCapturedStderr(), "warning: titles.txt is not text: save it as UTF-8\n");
    put("data/valve/liblist.gam", text);
    EXPECT_THROW(mount(), Error);
}

TEST_F(Files, LinksThatDoubleAtEachLevelDoNotDoubleTheIndex) {
    constexpr int kLevels = 10;
    std::string name;
    for (int level = 0; level < kLevels; ++level, name += "a/") {
        put(fl::format("{}/file", level + 1), "");
        const Path folder = root / (level == 0 ? "data/valve" : std::to_string(level));
        create_directories(folder);
        for (const char* link : {"a", "b"})
            create_directory_symlink(root / std::to_string(level + 1), folder / link);
    }
    EXPECT_TRUE(mount().exists("a/b/file") && mount().exists("b/a/file"));
    EXPECT_FALSE(mount().exists(name + "file"));
}

TEST_F(Files, LinkedFoldersAreFollowedButNotInCircles) {
    put("elsewhere/a.bsp", "map");
    put("data/valve/b", "");
    create_directory_symlink(root / "elsewhere", root / "data/valve/maps");
    create_directory_symlink(root / "data/valve", root / "elsewhere/back");
    EXPECT_EQ(read("maps/a.bsp"), "map");
    EXPECT_FALSE(mount().exists("maps/back/b"));
}

TEST_F(Files, WrittenWhileRunningAreFound) {
    put("data/valve/maps/graphs/Lab.nod", "old");
    const FileSystem files = mount();
    EXPECT_EQ(files.modifiedTime("config.cfg"), std::nullopt);
    files.write("config.cfg", asBytes("bind"));
    writeFile(files.writableFolder() / "maps/graphs/Lab.nod", asBytes("new"));
    EXPECT_EQ(asText(files.read("maps/graphs/Lab.nod")), "new");
    EXPECT_TRUE(files.modifiedTime("config.cfg"));
    EXPECT_TRUE(exists(root / "home/valve/config.cfg"));
}

TEST_F(Files, SteamsCopyIsFoundThroughItsLibraryList) {
    EXPECT_EQ(findSteamHalfLife(root), std::nullopt);
    put("SD card/steamapps/common/Half-Life/valve/liblist.gam", "");
    put(".var/app/com.valvesoftware.Steam/.local/share/Steam/steamapps/libraryfolders.vdf",
        fl::format(R"("libraryfolders" {{ "0" {{ "path" "/gone" }} "1" {{ "path" "{}/SD card" }} }})",
                   root.string()));
    EXPECT_EQ(findSteamHalfLife(root), root / "SD card/steamapps/common/Half-Life");
}

TEST_F(Files, MissingAndDamagedModelsGetAStandInAndOneLogLine) {
    put("data/valve/models/bad.mdl", "IDST");
    const FileSystem files = mount();
    ModelCache cache(files);
    testing::internal::CaptureStderr();
    const ModelPtr missing = cache.load("models/Gone.mdl");
    cache.dropUnused();
    EXPECT_EQ(cache.load("MODELS\\gone.mdl"), missing);
    const ModelPtr damaged = cache.load("models/bad.mdl");
    const ModelPtr sprite = cache.load("sprites/gone.spr");
    const std::string log = testing::internal::GetCapturedStderr();

    EXPECT_EQ(std::count(log.begin(), log.end(), '\n'), 3) << log;
    EXPECT_TRUE(missing->standIn && missing->studio && damaged->standIn && sprite->sprite);
    EXPECT_THROW(cache.loadMap("maps/gone.bsp"), Error);
}

TEST_F(Files, AModsDecalsComeBeforeHalfLifesAndHideOnlyTheirNamesakes) {
    const IndexedImage image = chequeredImage();
    put("data/valve/decals.wad", asText(writeWad({{"{stock", image}, {"{both", image}})));
    put("data/mod/liblist.gam", "");
    put("data/mod/Decals.WAD", asText(writeWad({{"{own", image}, {"{both", image}})));
    const FileSystem files = mount("mod");
    ModelCache cache(files);
    const std::vector<ModelCache::Decal>& decals = cache.loadDecals();
    ASSERT_EQ(decals.size(), 3);
    EXPECT_EQ(decals[0].name + decals[1].name + decals[2].name, "{own{both{stock");
    EXPECT_EQ(decals[1].wad, decals[0].wad);
    EXPECT_TRUE(decals[2].wad->find("{stock"));
}

TEST_F(Files, AMapGetsItsTexturesFromWadsAndIsKeptWhileHeld) {
    const IndexedImage wall{16, 16, std::vector<uint8_t>(256, 7)};
    put("data/valve/Range.WAD", asText(writeWad({{"WALL", wall}})));
    put("data/valve/maps/rooms.bsp",
        asText(readFile(test::sourceFolder() / "tests/goldsrc/world/rooms.bsp", kMaxFileBytes)));
    const FileSystem files = mount();
    ModelCache cache(files);
    std::vector<ModelPtr> models = cache.loadMap("maps/Rooms.bsp");
    ASSERT_EQ(models.size(), 2);
    EXPECT_EQ(models[1]->name, "*1");
    for (const MapTexture& texture : models[0]->bsp->textures) {
        EXPECT_EQ(texture.image.indices, texture.name == "wall" ? wall.indices : chequeredImage().indices)
            << texture.name;
    }

    const std::weak_ptr<const Bsp> bsp = models[0]->bsp;
    cache.dropUnused();
    EXPECT_EQ(cache.loadMap("maps/rooms.bsp"), models);
    models.clear();
    cache.dropUnused();
    EXPECT_TRUE(bsp.expired());
}

TEST(GameInfo, ReadsAFileAsWindowsSavesIt) {
    const GameInfo info = parseGameInfo(
        "Gearbox",
        "\xEF\xBB\xBFGame\t\"Opposing Force\"\r\n// startmap \"no\"\r\nsecure\r\n"
        "url \"http://unclosed\r\nSTARTMAP of0a0 // first\r\nedicts \"1200\"\r\ngamedll \"dlls\\OpFor.dll\"");
    EXPECT_EQ(info.folder, "gearbox");
    EXPECT_EQ(info.title, "Opposing Force");
    EXPECT_EQ(info.startMap, "of0a0");
    EXPECT_EQ(info.edicts, 1200);
    EXPECT_TRUE(info.serverLibrary == "dlls/opfor_amd64.so" || info.serverLibrary == "dlls/opfor_arm64.so");
}

TEST(GameInfo, TakesWhatModdersType) {
    const GameInfo info = parseGameInfo("Mod", "game \"\"\rstartmap Lab.BSP// first\r");
    EXPECT_EQ(info.title, "Mod");
    EXPECT_EQ(info.startMap, "Lab");
}

TEST(GameInfo, EveryWayOfNamingALibraryLeadsToOurCpus) {
    const std::string standard = parseGameInfo("mod", "").serverLibrary;
    for (const char* line :
         {"gamedll x.dll\rgamedll_linux dlls/hl_i386.so", R"(gamedll "..\valve\dlls\hl.dll")"}) {
        EXPECT_EQ(parseGameInfo("mod", line).serverLibrary, standard);
    }
}

TEST(Entities, KeepTheirTextAsItIs) {
    const auto entities = parseEntities(
        "// c\r\n{\"wad \" \"c:\\a\\\"\r\n\"t\" \"{\" \"e\" \"\" \"u\" \"a//b\" \"t\" \"}\"}{}", "m");
    ASSERT_EQ(entities.size(), 2);
    EXPECT_EQ(entities[0].pairs.size(), 5);
    EXPECT_EQ(entities[0].value("wad"), "c:\\a\\");
    EXPECT_EQ(entities[0].value("u"), "a//b");
    EXPECT_EQ(entities[0].value("t"), "}");
    EXPECT_EQ(entities[1].value("t"), "");
}

TEST(Entities, BrokenTextIsRefused) {
    for (const char* text : {"{", "}", "{ \"a\" }", "{ \"a\" \"b", "{ { } }", "a {}"}) {
        EXPECT_THROW(parseEntities(text, "m"), Error) << text;
    }
    std::string tooMany;
    for (size_t i = 0; i <= kMaxMapEntities; ++i) tooMany += "{}";
    EXPECT_THROW(parseEntities(tooMany, "m"), Error);
}

}  // namespace
}  // namespace fl::goldsrc
