// Adding, playing and removing in the headset, with no terminal.
#include "controllers.h"
#include "valve_game.h"

namespace fl::test {
namespace {

class GamesPage : public Controllers, public ValveGame {
protected:
    static std::map<Path, std::string> filesIn(const Path& folder) {
        std::map<Path, std::string> files;
        for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
            if (entry.is_regular_file()) files[entry] = contentsOf(entry);
        }
        return files;
    }

    void clickAll(std::initializer_list<const char*> items) {
        for (const char* item : items) click(item);
    }

    void awaitLevel(std::string_view name) {
        await(name, [&](const State& now) { return now.map == name && !now.menu; });
    }

    void save() {
        openMenu();
        clickAll({"tab:save", "new-save"});
        await("the game", [](const State& now) { return !now.menu; });
        openMenu();
    }

    // The rules show in how high the player jumps.
    float heightOfAJump() {
        send();
        const float floor = state.origin.z;
        float top = floor;
        hold(remote.right.aClick, true, "a jump", [&](const State& now) {
            top = std::max(top, now.origin.z);
            return now.origin.z < top;
        });
        await("the floor", [&](const State& now) { return now.origin.z < floor + 0.1f; });
        return top - floor;
    }
};

TEST_F(GamesPage, ControllersAloneInstallPlayAndRemoveAndHalfLifeIsAsBefore) {
    writeArchive(outputFolder() / "Downloads/mod.zip",
                 {{"Mod/liblist.gam", liblistOf("Mod", "depot")}, {"Mod/maps/depot.bsp", map("line_east")}});
    writeArchive(outputFolder() / "Downloads/pack.7z", {{"maps/moon.bsp", map("line_west")},
                                                        {"maps/range.bsp", map("course")},
                                                        {"autoexec.cfg", "sv_maxvelocity 100"}});
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_msaa 0"));
    start({"--data", data, "--diag", "eye_size=32"});
    clickAll({"tab:new", "medium"});
    awaitLevel("range");
    EXPECT_GT(heightOfAJump(), 20);
    const size_t entities = state.entities.size();
    save();
    const auto files = filesIn(data);
    const Path saved = outputFolder() / "valve/saves/save 1.sav";
    const std::string save1 = contentsOf(saved);

    clickAll({"tab:games", "group=Downloads", "install:mod.zip", "ok", "group=Downloads", "install:pack.7z",
              "ok"});
    clickAll({"added:pack", "map:moon", "easy", "agree"});
    awaitLevel("moon");
    EXPECT_LT(heightOfAJump(), 10);
    save();

    clickAll({"tab:games", "game:mod", "agree", "tab:new", "easy"});
    awaitLevel("depot");
    save();
    EXPECT_TRUE(exists(outputFolder() / "mod/saves/save 1.sav"));

    clickAll({"tab:games", "game:valve", "agree", "tab:games", "remove:pack", "agree", "ok"});
    EXPECT_FALSE(state.menu->items.contains("added:pack"));
    clickAll({"tab:load", "save:save 1"});
    awaitLevel("range");
    EXPECT_GT(heightOfAJump(), 20);
    EXPECT_EQ(state.entities.size(), entities);
    interrupt();
    EXPECT_TRUE(filesIn(data) == files);
    EXPECT_TRUE(contentsOf(saved) == save1);
    EXPECT_TRUE(exists(outputFolder() / "valve/saves/save 2.sav"));
}

}  // namespace
}  // namespace fl::test
