// The menu as part of the whole program: starting, pausing, settings and other games.
#include <algorithm>

#include "core/base/text.h"
#include "headset.h"
#include "support/steamvr/steam.h"

namespace fl::test {
namespace {

bool shows(const State& state, std::string_view page) {
    return state.menu && state.menu->page == page;
}

TEST(Menu, ItsButtonPausesTheGameUntilItIsLeft) {
    const State paused = stateAt(90, {"--diag=diag_press=MENU@9+2,LSUP@20+5"});
    EXPECT_TRUE(shows(paused, "home"));
    EXPECT_NEAR(paused.time, stateAt(11, {}).time, 0.025);

    const State resumed = stateAt(90, {"--diag=diag_press=MENU@9+2,B@44+2"});
    EXPECT_FALSE(resumed.menu);
    EXPECT_NEAR(resumed.time - paused.time, 0.5, 0.05);
}

TEST(Settings, HandednessIsRememberedAtTheNextStart) {
    const auto laserStart = [](const std::vector<std::string>& arguments) {
        return stateAt(3, arguments).layers.at(1).pointAt({0.5f, 1}).x;
    };
    EXPECT_GT(laserStart({"+menu"}), 0);
    stateAt(1, {"+vr_weapon_hand", "1"});
    EXPECT_LT(laserStart({"+menu"}), 0);
}

TEST(Settings, ThoseChosenWithTheHandsAreKept) {
    stateAt(320, {"--diag=diag_press=VIEW@1+300,DOWN@310+2", "+vr_grip_save"});
    const auto textOf = [](const char* name) {
        return std::string(asText(readFile(outputFolder() / name, 1000)));
    };
    EXPECT_NE(textOf("settings.cfg").find("vr_height \"1.6\""), std::string::npos);
    EXPECT_NE(textOf("settings.cfg").find("vr_lasersight"), std::string::npos);
    EXPECT_TRUE(exists(outputFolder() / "range/vr-weapons.ini"));
}

TEST(Console, ALoadSeesTheSaveThatWasAskedForJustBeforeIt) {
    EXPECT_EQ(stateAt(3, {"--map", "yard", "+save just; map range; load just"}).map, "yard");
}

TEST(Settings, TheVolumesAreRemembered) {
    stateAt(1, {"+volume", "0.25", "+MP3Volume", "0.5"});
    const Outcome next = Lambdavr({"--headless", "--diag=eye_size=16", "+volume; MP3Volume; quit"}).wait();
    EXPECT_TRUE(next.says("volume is \"0.25\"") && next.says("MP3Volume is \"0.5\"")) << next.output;
}

TEST(Settings, SteamVrIsAskedForTheRateByAProcessThatDoesNotLookLikeTheGame) {
    const Steam steam(outputFolder() / "steamvr");
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_refresh_rate 120"));
    const auto settingAfterStart = [&](const std::string& title) {
        std::vector<std::string> environment = steam.environment(false);
        environment.push_back(title);
        EXPECT_TRUE(Lambdavr({"--diag=eye_size=16"}, environment).wait().says("asked SteamVR for 120 Hz"));
        EXPECT_EQ(steam.offence(), "");
        return std::string(steam.world()->lastSetting.view());
    };
    EXPECT_EQ(settingAfterStart("SteamAppId=4086534518"), "steam.app.4086534518 preferredRefreshRate 120");
    EXPECT_EQ(settingAfterStart("SteamAppId"), "system.generated.lambdavr preferredRefreshRate 120");
}

TEST(Games, AnotherTakesThePlaceOfThisOne) {
    const Path data = outputFolder() / "data";
    create_directories(data);
    copy(buildFolder() / "share/framelight/range", data / "-my mod",
         std::filesystem::copy_options::recursive);
    writeFile(data / "-my mod/liblist.gam", asBytes("startmap yard\ngamedll_linux dlls/range.so"));
    EXPECT_EQ(stateAt(5, {"--data", data, "--game", "range", "--map", "range", "+game \"-my mod\""}).map,
              "yard");
}

// A fresh start would be in the first map.
TEST(Games, NeitherAConfigNorAnAliasNorASlipOfTheNameEndsThisOne) {
    writeFile(outputFolder() / "range/mod.cfg", asBytes("game range; alias innocent \"game range\""));
    EXPECT_EQ(stateAt(5, {"--map", "yard", "+exec mod.cfg; innocent; game rnage"}).map, "yard");
}

TEST(Window, TheMouseAndKeysWorkTheMenuAndConsole) {
    FL_SKIP_WITHOUT_PRIVATE_NETWORK();
    const Desktop desktop(300, 300);
    Lambdavr game({"--diag=eye_size=300", "--diag=dump_frame=1"}, {desktop.variable()});
    ASSERT_TRUE(game.waitForOutput("[vr-dump] frame")) << game.output();
    desktop.act({"search", "--name", "lambdavr", "windowfocus", "--sync", "windowmove", "0", "0"});
    const State home = game.dump();
    ASSERT_TRUE(shows(home, "home"));

    const IVec2 tab = render::pixelOf(home.eyesOnStage[0], IVec2(300),
                                      home.layers.at(0).pointAt(home.menu->items.at("tab:console")));
    desktop.act({"mousemove", std::to_string(tab.x), std::to_string(tab.y)});
    game.dumpUntil([](const State& now) { return now.menu->focus == "tab:console"; });
    desktop.act({"click", "1"});
    game.dumpUntil([](const State& now) { return shows(now, "console"); });
    game.dump();  // The window has learnt by now that keys are text.
    desktop.act({"type", "map yardx"});
    desktop.act({"key", "BackSpace", "Return"});
    game.dumpUntil([](const State& now) { return now.map == "yard" && !now.menu; });
    game.signal(SIGINT);
    EXPECT_EQ(game.wait().exitCode, 0) << game.output();
}

TEST_F(Headset, TheCompositorShowsTheMenuAsTheDumpDoes) {
    start({});
    expectOutput("[spy] 4 layers");
    EXPECT_TRUE(shows(game->dump(), "home"));
    Image window;
    EXPECT_TRUE(eventually([&] {
        game->dump();
        window = monado->capture();
        const Image bare = readEye(0);
        const Image both = readPng(outputFolder() / "vr-dumps/vr-stereo.png");
        Image composited = bare;
        for (int y = 0; y < bare.height; ++y) std::copy_n(&both.at(0, y), bare.width, &composited.at(0, y));
        return differenceFromHalf(composited, 0, window) < 0.5 * differenceFromHalf(bare, 0, window);
    }));
    writePng(outputFolder() / "compositor.png", window);
    interrupt();
    EXPECT_FALSE(exists(outputFolder() / "range/saves"));
}

TEST_F(Headset, AMissingGameIsExplainedAndRangeStandsIn) {
    writeFile(outputFolder() / "data/valve/liblist.gam", asBytes("gamedll_linux dlls/hl.so"));
    start({"--data", outputFolder() / "data", "--map", "c1a0"});
    const State state = game->dump();
    EXPECT_TRUE(shows(state, "notice"));
    EXPECT_EQ(state.map, "range");
    EXPECT_TRUE(interrupt().says("dlls/hl.dll or .so is missing"));
}

TEST_F(Headset, ALoadThatFailsIsShownAndTheLevelStays) {
    start({"--map", "range", "+wait", "+load", "nothing"});
    EXPECT_EQ(game->dumpUntil([](const State& now) { return shows(now, "notice"); }).map, "range");
    interrupt();
}

TEST_F(Headset, TheFlatScreenIsTheOnlyLayer) {
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_flat_screen 1"));
    launch({"--map", "range"});
    expectOutput("session state: FOCUSED");
    game->dumpUntil([](const State& now) { return now.layers.size() == 1; });
    EXPECT_TRUE(eventually([&] {
        const Image window = monado->capture();
        return window.at(window.width / 4, 5).g == 0 &&
               window.at(window.width / 4, window.height * 6 / 10).g > 20;
    }));
    interrupt();
}

}  // namespace
}  // namespace fl::test
