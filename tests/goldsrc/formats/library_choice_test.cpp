#include "goldsrc/files/library_choice.h"

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "goldsrc/files/library_file.h"
#include "support/library_header.h"
#include "support/places.h"

namespace fl::goldsrc {
namespace {

using namespace std::string_literals;

std::string dllHeader() {
    std::string file = "MZ";
    file.resize(0x3c);
    return file + "\x40\0\0\0PE\0\0\x4c\x01"s + std::string(18, '\0');
}

std::string i386Header() {
    const Elf32_Ehdr header{.e_ident = {ELFMAG0, 'E', 'L', 'F', ELFCLASS32}, .e_machine = EM_386};
    return {reinterpret_cast<const char*>(&header), sizeof header};
}

std::string mapWith(const std::vector<std::string>& classes) {
    std::string text;
    for (const std::string& name : classes) text += fl::format("{{\n\"classname\" \"{}\"\n}}\n", name);
    const uint32_t header[] = {30, 20, static_cast<uint32_t>(text.size()), 0, 0};
    return std::string(reinterpret_cast<const char*>(header), sizeof header) + text;
}

// Half-Life as Steam has it for Linux, and a mod that has nothing yet.
class Choice : public testing::Test {
protected:
    void SetUp() override {
        std::string server = i386Header();
        for (const std::string& name : stockClasses) server += name + '\0';
        put("valve/dlls/hl.so", server);
        put("valve/cl_dlls/client.so", i386Header());
        put("valve/maps/c0a0.bsp", mapWith(stockClasses));
        put("mod/liblist.gam", "gamedll \"dlls\\hl.dll\"\ngamedll_linux \"dlls/hl.so\"");
    }

    void put(const std::string& path, std::string_view contents) const {
        writeFile(root / path, asBytes(contents));
    }
    Verdict verdict(std::string_view game = "mod") const { return verdictOn({root, root / "home", game}); }

    const Path root = test::outputFolder();
    const std::string rebuild{asText(test::libraryHeader())};
    const std::vector<std::string> stockClasses{"a", "b", "c", "d", "e", "f", "g", "h", "i", "worldspawn"};
};

TEST_F(Choice, SteamsHalfLifeAndAMapPackRunOnItsOwnLibraries) {
    for (const char* game : {"valve", "mod"}) {
        EXPECT_EQ(verdict(game).server, root / "valve/dlls/hl.so");
        EXPECT_EQ(verdict(game).client, root / "valve/cl_dlls/client.so");
        EXPECT_EQ(verdict(game).obstacle, "");
        EXPECT_TRUE(verdict(game).shortfalls.empty());
    }
    EXPECT_TRUE(isInterpreted(root / "valve/dlls/hl.so"));
}

TEST_F(Choice, AGamesOwnCodeWinsAndThenARebuildOfIt) {
    const std::string name = libraryForThisCpu("dlls/hl.so");
    put("home/valve/" + name, rebuild);
    EXPECT_EQ(verdict().server, root / "home/valve" / name);
    EXPECT_FALSE(isInterpreted(root / "home/valve" / name));
    put("mod/dlls/hl.so", i386Header());
    EXPECT_EQ(verdict().server, root / "mod/dlls/hl.so");
    put("mod/dlls/HL.DLL", dllHeader());
    EXPECT_EQ(verdict().server, root / "mod/dlls/HL.DLL");
    put("mod/" + name, rebuild);
    EXPECT_EQ(verdict().server, root / "mod" / name);
}

TEST_F(Choice, LeftoversOfHalfLifesServerAreNotTheModsCode) {
    put("mod/liblist.gam", "gamedll \"dlls\\mine.dll\"\ngamedll_linux \"dlls/hl_i386.so\"");
    put("mod/dlls/mine.dll", dllHeader());
    put("mod/dlls/hl_i386.so", i386Header());
    put("mod/dlls/hl_amd64.so", rebuild);
    EXPECT_EQ(verdict().server, root / "mod/dlls/mine.dll");
}

TEST_F(Choice, HalfLifesServerStandsInOnlyIfItHasNearlyAllTheClasses) {
    put("mod/liblist.gam", "gamedll \"dlls\\mine.dll\"\ngamedll_linux \"dlls/hl.so\"");
    put("mod/maps/one.bsp", mapWith({"monster_mine"}));
    EXPECT_EQ(verdict().server, root / "valve/dlls/hl.so");
    ASSERT_EQ(verdict().shortfalls.size(), 1);
    EXPECT_TRUE(verdict().shortfalls[0].starts_with("the game library dlls/mine.dll or .so is missing"));
    EXPECT_TRUE(verdict().shortfalls[0].ends_with("lack monster_mine"));

    put("mod/maps/two.bsp", mapWith({"weapon_mine"}));
    EXPECT_FALSE(verdict().server);
    EXPECT_NE(verdict().obstacle.find("install the game again"), std::string::npos);
}

TEST_F(Choice, AModWithoutItsFirstMapIsOfferedIfItHasOthers) {
    put("mod/liblist.gam", "startmap lost");
    remove(root / "valve/maps/c0a0.bsp");
    EXPECT_TRUE(verdict().obstacle.starts_with("its first map"));
    put("mod/maps/other.bsp", mapWith({}));
    EXPECT_EQ(verdict().obstacle, "");
    EXPECT_TRUE(verdict().shortfalls.at(0).starts_with("its first map"));
}

TEST_F(Choice, AClientThatCannotRunGivesWayToHalfLifes) {
    put("mod/cl_dlls/client.dll", dllHeader() + "OPENGL32.dll glFogf");
    EXPECT_EQ(verdict().client, root / "mod/cl_dlls/client.dll");
    for (const auto& [file, cause] : {std::pair(dllHeader() + "wglGetProcAddress", "OpenGL"),
                                      {dllHeader() + "VGUI_Panel007", "VGUI2"},
                                      {"MZ", "cut short"}}) {
        put("mod/cl_dlls/client.dll", file);
        EXPECT_EQ(verdict().client, root / "valve/cl_dlls/client.so");
        EXPECT_NE(verdict().shortfalls.at(0).find(cause), std::string::npos);
    }
    remove(root / "valve/cl_dlls/client.so");
    EXPECT_FALSE(verdict().client);
    EXPECT_EQ(verdict().obstacle, "");
    EXPECT_NE(verdict().shortfalls.at(0).find("without a HUD"), std::string::npos);
}

}  // namespace
}  // namespace fl::goldsrc
