// What each page does, worked by the buttons alone and by the pointer alone.
#include <algorithm>
#include <random>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "desk.h"
#include "lambdavr/frontend/menu/font.h"
#include "lambdavr/frontend/menu/settings.h"
#include "lambdavr/link/controls/bindings.h"
#include "support/archives.h"
#include "support/process.h"

namespace fl::menu {
namespace {

using Keys = controls::MenuKeys;
using Commands = std::vector<Words>;

class Pages : public testing::TestWithParam<Means>, public Desk {
protected:
    Pages() : Desk(GetParam()) {}

    float value(std::string_view variable) { return console.cvars().value(variable); }

    // To the next tab of the page.
    void turnTo(const std::string& words) {
        means == Means::Pointer ? activate("group=" + words) : press(&Keys::nextTab);
    }

    // For the work of another thread.
    void await(std::string_view text) {
        const auto comes = [&] {
            settle();
            return shows(text);
        };
        ASSERT_TRUE(test::eventually(comes, std::chrono::seconds(20))) << text;
    }

    void goToSettings(const std::string& group) {
        goTo("settings");
        if (means == Means::Pointer) return activate("group=" + group);
        goTo("settings/" + toLower(group));
    }
};

INSTANTIATE_TEST_SUITE_P(By, Pages, testing::Values(Means::Buttons, Means::Pointer), [](const auto& means) {
    return means.param == Means::Buttons ? "Buttons" : "Pointer";
});

TEST_P(Pages, HomeResumesContinuesAndQuits) {
    addSave("old", 5);
    addSave("newest", 0);
    goTo("home");
    EXPECT_TRUE(shows("Half-Life"));
    activate("resume");
    EXPECT_FALSE(menu.isOpen());
    EXPECT_EQ(panel, nullptr);

    goTo("home");
    activate("continue");
    goTo("home");
    activate("quit");
    activate("cancel");
    EXPECT_EQ(commands, (Commands{{"load", "newest"}}));
    activate("quit");
    activate("agree");
    EXPECT_EQ(commands.back(), Words{"quit"});
}

TEST_P(Pages, NewGameHasThreeDifficultiesAndTraining) {
    levelRunning = false;
    for (const char* item : {"easy", "medium", "hard", "training"}) {
        goTo("new");
        activate(item);
        EXPECT_FALSE(menu.isOpen());
    }
    EXPECT_EQ(commands,
              (Commands{{"newgame", "1"}, {"newgame", "2"}, {"newgame", "3"}, {"newgame", "1", ":t0a0"}}));

    levelRunning = true;
    goTo("new");
    activate("hard");
    EXPECT_EQ(panel->page, "question");
    EXPECT_EQ(commands.size(), 4);
    activate("agree");
    EXPECT_EQ(commands.back(), (Words{"newgame", "3"}));
}

TEST_P(Pages, SavesAnewAndOverwritesOnlyWhenConfirmed) {
    addSave("save 9", 1);
    goTo("save");
    activate("new-save");
    goTo("save");
    activate("save:save 9");
    EXPECT_EQ(panel->focus, "cancel");
    activate("cancel");
    EXPECT_EQ(commands, (Commands{{"save", "save 10"}}));
    activate("save:save 9");
    activate("agree");
    EXPECT_EQ(commands.back(), (Words{"save", "save 9"}));

    levelRunning = false;
    goTo("save");
    EXPECT_EQ(find("new-save"), nullptr);
}

TEST_P(Pages, ANewSaveSparesOneThatThePlayerHasRenamed) {
    addSave("mine", 1);
    rename(savesFolder() / "mine.sav", savesFolder() / "Save 1.sav");
    goTo("save");
    activate("new-save");
    EXPECT_EQ(commands, (Commands{{"save", "save 2"}}));
}

TEST_P(Pages, DeletesOnlyWhenConfirmed) {
    addSave("first", 0);
    addSave("second", 1, "c3a2");
    goTo("load");
    EXPECT_TRUE(shows("Nov 2023") && shows("c3a2"));
    activate("delete:second");
    activate("cancel");
    EXPECT_TRUE(exists(savesFolder() / "second.sav"));
    activate("delete:second");
    activate("agree");
    EXPECT_FALSE(exists(savesFolder() / "second.sav"));
    EXPECT_EQ(find("save:second"), nullptr);
    activate("save:first");
    EXPECT_EQ(commands, (Commands{{"load", "first"}}));
}

TEST_P(Pages, AwkwardSaveNamesStayOneWord) {
    const Words names{"a\"; quit; \"", "Před Bossem + 第二", "caf\xe9 {}", std::string(64, 'W'), "twice.sav"};
    for (int age = 0; const std::string& name : names) addSave(name, age++);
    for (const std::string& name : names) {
        const std::string word = name.ends_with(".sav") ? name + ".sav" : name;
        goTo("load");
        activate("save:" + word);
        ASSERT_EQ(std::exchange(commands, {}), (Commands{{"load", word}}));
    }
    goTo("load");
    EXPECT_TRUE(shows("WW…"));
    activate("delete:" + names[1]);
    activate("agree");
    EXPECT_FALSE(exists(savesFolder() / (names[1] + ".sav")));
}

TEST_P(Pages, ReachesTheLastOfManySaves) {
    for (int age = 0; age < 17; ++age) addSave(fl::format("s{}", age), age, "c1a0", false);
    goTo("load");
    for (int steps = 0; steps < 17 && find("save:s16") == nullptr; ++steps)
        means == Means::Buttons ? press(&Keys::down) : activate("scroll-down");
    EXPECT_TRUE(shows("13–17 of 17"));
    activate("save:s16");
    EXPECT_EQ(commands, (Commands{{"load", "s16"}}));
}

TEST_P(Pages, PicksGamesAndSaysWhyOneCannotRun) {
    addGame(data, "gearbox", "game \"Opposing Force\"\ngamedll \"dlls\\opfor.dll\"", {});
    addGame(data, "valve_hd", "game \"Sharper\"", {});
    addGame(home, "Mod; quit", "\xEF\xBB\xBFgame \"Zo\xC3\xAB's {mod}\"\r\n", {});
    addGame(home, "mapless", "game Mapless\nstartmap lost", {});
    writeFile(data / "platform/readme.txt", {});
    levelRunning = false;
    goTo("games");
    EXPECT_TRUE(shows("Zo\xC3\xAB's {mod}") && shows("Cannot run") && shows("Current"));
    EXPECT_FALSE(find("game:valve_hd") || find("game:platform"));

    activate("game:gearbox");
    EXPECT_TRUE(panel->page == "notice" && shows("dlls/opfor.dll"));
    activate("ok");
    activate("game:mapless");
    EXPECT_TRUE(panel->page == "question" && shows("maps/lost.bsp"));
    activate("cancel");
    activate("game:valve");
    for (const char* game : {"game:range", "game:mod; quit"}) {
        activate(game);
        EXPECT_TRUE(panel->page == "question" && shows("without a HUD")) << game;
        activate("agree");
    }
    EXPECT_EQ(commands, (Commands{{"game", "range"}, {"game", "mod; quit"}}));
}

TEST_P(Pages, InstallsFromDownloadsAndRemoves) {
    test::writeArchive(downloads / "Castle.zip", {{"maps/keep.bsp"}, {"maps/moat.bsp"}, {"shot.jpg"}});
    test::writeArchive(downloads / "libs.7z", {{"valve/dlls/hl.dll"}});
    writeFile(downloads / "broken.rar", asBytes("no archive"));
    writeFile(downloads / "letter.pdf", {});
    const auto install = [&](const std::string& file, std::string_view outcome) {
        if (panel->page != "games/downloads") turnTo("Downloads");
        EXPECT_FALSE(find("install:letter.pdf"));
        activate("install:" + file);
        await(outcome);
    };
    goTo("games");
    install("broken.rar", "Cannot unpack");
    activate("ok");
    install("libs.7z", "changes the code of Half-Life");
    activate("cancel");
    install("Castle.zip", "Left out: shot.jpg");
    activate("ok");
    EXPECT_TRUE(shows("Map pack for Half-Life") && !find("added:libs") && !find("remove:valve"));

    activate("added:castle");
    goTo("new");
    for (const char* item : {"map:moat", "hard", "agree"}) activate(item);
    EXPECT_EQ(commands, (Commands{{"rescan"}, {"menu", "new"}, {"newgame", "3", "castle:moat"}}));

    goTo("games");
    reach("added:castle");
    for (const char* item : {"remove:castle", "agree"}) activate(item);
    await("Removed Castle");
    activate("ok");
    EXPECT_FALSE(find("added:castle"));
}

TEST_P(Pages, NewGameListsChaptersInTheirOrderAndMaps) {
    const auto addMap = [&](const char* name, const char* chapter, const char* next) {
        const std::string text = fl::format(
            R"({{ "chaptertitle" "{}" }} {{ "classname" "trigger_changelevel" "map" "{}" }})", chapter, next);
        const std::array<uint32_t, 5> header{30, 20, static_cast<uint32_t>(text.size())};
        writeFile(data / "valve/maps" / name,
                  asBytes(std::string(asText(std::as_bytes(std::span(header)))) + text));
    };
    addMap("c0a0.bsp", "", "z");
    addMap("z.bsp", "OneTitle", "A");
    addMap("a.bsp", "TWOTITLE", "c0a0");
    addMap("part/extra.bsp", "", "");
    writeFile(data / "valve/titles.txt", asBytes("ONETITLE\n{\nFirst\nLight\n}\nTWOTITLE\n{\nDusk\n}\n"));
    levelRunning = false;
    goTo("new");
    await("Chapters");
    turnTo("Chapters");
    EXPECT_LT(find("map:z")->rect.corner.y, find("map:a")->rect.corner.y);
    EXPECT_TRUE(shows("First Light") && !find("map:part/extra"));
    turnTo("Maps");
    EXPECT_FALSE(find("map:t0a0")) << "it is damaged";
    for (const char* item : {"map:part/extra", "easy"}) activate(item);
    EXPECT_EQ(commands, (Commands{{"newgame", "1", ":part/extra"}}));
}

TEST_P(Pages, HomeSaysHowToGetHalfLifeOnlyWithoutIt) {
    goTo("home");
    EXPECT_FALSE(shows("Install Half-Life"));
    remove_all(data);
    goTo("load");
    goTo("home");
    EXPECT_TRUE(shows("Install Half-Life"));
}

TEST_P(Pages, OffersFirstTheLanguagesThatAreInstalled) {
    defineSettings();
    console.cvars().set("language", "");
    create_directories(data / "valve_Polish");
    goToSettings("Game");
    for (const char* expected : {"english", "polish", "brazilian"}) {
        adjust("language", "›", &Keys::right);
        EXPECT_STREQ(console.cvars().text("language"), expected);
    }
}

TEST_P(Pages, ChangesSettingsOfEachKind) {
    defineSettings();
    goToSettings("Movement");
    activate("vr_teleport");
    EXPECT_EQ(value("vr_teleport"), 1);
    adjust("vr_snapturn_angle", "15°", &Keys::right);
    EXPECT_EQ(value("vr_snapturn_angle"), 15);

    goToSettings("Body");
    activate("vr_recentre");
    goToSettings("Grip");
    adjust("grip:x", "Forward", &Keys::right);
    adjust("grip:yaw", "Left", &Keys::left);
    activate("vr_grip_save");
    EXPECT_EQ(commands, (Commands{{"vr_recentre"},
                                  {"vr_grip_nudge", "x", "0.25"},
                                  {"vr_grip_nudge", "yaw", "2"},
                                  {"vr_grip_save"}}));

    goToSettings("Display");
    activate("vr_flat_screen");
    EXPECT_EQ(value("vr_flat_screen"), 1);
    activate("vr_msaa");
    EXPECT_TRUE(shows("Multisample antialiasing"));
}

TEST_P(Pages, ACommandThatFailsSaysWhy) {
    defineSettings();
    console.addCommand("vr_grip_save", [](const console::Command&) { fail("the disk is full"); });
    goToSettings("Grip");
    activate("vr_grip_save");
    settle();
    EXPECT_TRUE(shows("The disk is full"));
}

TEST_P(Pages, ControlsFollowTheControllerAndTheWeaponHand) {
    defineSettings();
    console.run("vr_weapon_hand 0");
    goTo("controls");
    reach("input:left trigger");
    EXPECT_TRUE(shows("Left trigger: alt fire.") && find("input:D-pad up"));
    console.run("vr_weapon_hand 1");
    controller = input::Controller::Index;
    settle();
    EXPECT_TRUE(shows("Left trigger: fire.") && find("input:right trackpad") && !find("input:D-pad up"));
    means == Means::Buttons ? press(&Keys::nextTab) : activate("group=Gestures");
    EXPECT_TRUE(shows("Hold left grip at a hip"));
    means == Means::Buttons ? press(&Keys::nextTab) : activate("group=In a menu");
    EXPECT_TRUE(shows("Confirm"));
}

TEST_P(Pages, AnActionIsReboundWithItsConflictShownAndIsReset) {
    controls::defineBindings(console.cvars());
    goTo("controls");
    activate("rebind");
    activate("action:jump");
    EXPECT_TRUE(shows("Also reload"));
    activate("bind:Y");
    EXPECT_STREQ(console.cvars().text("vr_bind_jump"), "frame:y");
    EXPECT_EQ(panel->focus, "action:jump");
    EXPECT_TRUE(shows("Also reload"));

    means == Means::Buttons ? press(&Keys::back) : activate("back");
    EXPECT_TRUE(shows("Jump, reload") && !find("input:A"));

    activate("rebind");
    activate("reset");
    activate("agree");
    EXPECT_STREQ(console.cvars().text("vr_bind_jump"), "");
    EXPECT_FALSE(shows("Also"));
}

TEST(Menu, ArrowsReachEveryActionButCannotChangeTheLastWayToPause) {
    Desk desk;
    desk.goTo("controls");
    desk.activate("rebind");
    for (int row = 0; row < static_cast<int>(controls::Action::Pause); ++row) desk.press(&Keys::down);
    EXPECT_EQ(desk.panel->focus, "action:pause");
    desk.activate("second:pause");
    EXPECT_EQ(desk.panel->page, "notice");
}

TEST_P(Pages, ConsoleTypesRunsAndRecalls) {
    goTo("console");
    for (const char* key :
         {"shift", "key:g", "key:o", "key:x", "backspace", "space", "key:1", "enter", "earlier", "enter"})
        activate(key);
    EXPECT_EQ(commands, (Commands{{"Go", "1"}, {"Go", "1"}}));
}

TEST_P(Pages, ANoticeLeavesTheMenuUsable) {
    levelRunning = false;
    menu.notice("No level", "The first cause.");
    menu.notice("No sound", "The second cause.");
    settle();
    EXPECT_TRUE(shows("No level") && shows("The first cause."));
    activate("ok");
    EXPECT_TRUE(shows("The second cause."));
    goTo("new");
    activate("easy");
    EXPECT_EQ(commands, (Commands{{"newgame", "1"}}));
}

TEST_P(Pages, HostCoopOrADeathmatch) {
    writeFile(data / "valve/maps/line.bsp",
              readFile(test::sourceFolder() / "tests/lambdavr/game/server/maps/line_west.bsp", SIZE_MAX));
    goTo("together");
    EXPECT_FALSE(menu.looksForGames());
    for (const char* item : {"host-this", "host-saved", "host-deathmatch"}) activate(item);
    await("line");
    for (const char* item : {"map:line", "agree"}) activate(item);
    EXPECT_EQ(
        commands,
        (Commands{{"host", "coop"}, {"menu", "load"}, {"host", "coop"}, {"host", "deathmatch", ":line"}}));
}

TEST_P(Pages, JoinAGameNearbyOrByAFileOrTheClipboard) {
    controller = input::Controller::Keyboard;
    together.nearby = {{.hostName = "Ada; quit", .invitation = "near"}};
    writeFile(downloads / "lambdavr-invitation (1).txt", asBytes("filed"));
    goTo("together");
    turnTo("Join");
    EXPECT_TRUE(menu.looksForGames());
    for (const char* item : {"join:1", "file", "paste"}) activate(item);
    EXPECT_EQ(panel->clipboard, (ClipboardUse{1}));
    type("pasted; quit\n");
    EXPECT_EQ(commands, (Commands{{"join", "near"}, {"join", "filed"}, {"join", "pasted; quit\n"}}));
    menu.close();
    EXPECT_FALSE(menu.looksForGames());
}

TEST_P(Pages, AHostInvitesGoesToAndSendsAway) {
    host();
    controller = input::Controller::Keyboard;
    goTo("together");
    for (const char* item : {"mp_friendlyfire", "player:2"}) activate(item);
    EXPECT_EQ(value("mp_friendlyfire"), 1);
    goTo("together");
    if (means == Means::Buttons) reach("guest:9");
    for (const char* item : {"kick:9", "agree"}) activate(item);
    turnTo("Invite");
    for (const char* item : {"port", "copy", "save-invitation"}) activate(item);
    EXPECT_EQ(commands, (Commands{{"goto", "2"}, {"kick", "#9"}, {"open_port", "1"}}));
    EXPECT_EQ(panel->clipboard.copied, "invitation");
    EXPECT_EQ(test::contentsOf(downloads / "lambdavr-invitation.txt"), "invitation\n");
}

TEST_P(Pages, AGuestHasNoSavesAndANameThatNeedsNoTyping) {
    console.cvars().define("name", "Player");
    addSave("quick", 0);
    together.part = Together::Part::Guest;
    for (const char* page : {"home", "load", "save"}) {
        goTo(page);
        EXPECT_FALSE(find("continue") || find("save:quick")) << page;
    }
    goTo("together");
    turnTo("You");
    EXPECT_STRNE(console.cvars().text("name"), "Player");
    activate("name");
    type("Ada\n");
    EXPECT_STREQ(console.cvars().text("name"), "Ada");
}

TEST(Menu, ARequestLeavesTheGameAloneUntilThePlayerOpensTheMenu) {
    Desk desk;
    desk.host();
    desk.together.requests = {{4, "Alan"}};
    desk.press(&Keys::confirm);
    EXPECT_TRUE(desk.menu.banner() && !desk.menu.isOpen() && desk.commands.empty());
    desk.press(&Keys::toggle);
    EXPECT_FALSE(desk.menu.banner());
    desk.press(&Keys::confirm);
    EXPECT_EQ(desk.commands, (Commands{{"admit", "4"}}));
    EXPECT_FALSE(desk.menu.isOpen());
}

TEST(Menu, ArrowsAloneReachEveryPageAndBackLeavesOnlyForALevel) {
    Desk desk;
    desk.levelRunning = false;
    desk.press(&Keys::toggle);
    desk.press(&Keys::left);
    for (const std::string page :
         {"new", "load", "save", "together/host", "games", "settings", "controls/playing", "console"}) {
        desk.press(&Keys::down);
        EXPECT_EQ(desk.panel->page, page);
    }
    desk.press(&Keys::right);
    EXPECT_EQ(desk.panel->focus, "line");
    desk.press(&Keys::back);
    desk.press(&Keys::back);
    EXPECT_EQ(desk.panel->focus, "tab:console");
    desk.levelRunning = true;
    desk.press(&Keys::back);
    EXPECT_FALSE(desk.menu.isOpen());
    EXPECT_THROW(desk.menu.open("nowhere"), Error);
}

TEST(Menu, ATriggerHeldFromTheGameDoesNotClick) {
    Desk desk;
    desk.press(&Keys::toggle);
    const Vec2 resume = desk.find("resume")->rect.centre() / Vec2(kPanelWidth, kPanelHeight);
    desk.menu.close();
    desk.run({.keys = {.toggle = true, .clicking = true}, .pointer = resume});
    EXPECT_TRUE(desk.menu.isOpen());
}

TEST(Menu, AShakingLaserLeavesTheFocusToTheButtons) {
    Desk desk;
    desk.goTo("new");
    const Vec2 size(kPanelWidth, kPanelHeight);
    const Vec2 easy = desk.find("easy")->rect.centre();
    desk.run({.keys = {.down = true}, .pointer = easy / size});
    desk.pointAt(easy + Vec2(10, 5));
    EXPECT_EQ(desk.panel->focus, "hard");
    desk.pointAt(easy + Vec2(100, 0));
    EXPECT_EQ(desk.panel->focus, "easy");
}

TEST(Menu, KeepsItsPanelWhileNothingChanges) {
    Desk desk;
    desk.console.cvars().define("volume", "0.8");
    desk.goTo("settings");
    const std::shared_ptr<const Panel> before = desk.panel;
    desk.run({.seconds = 5});
    EXPECT_EQ(desk.panel, before);
    desk.console.run("volume 0.25");
    desk.settle();
    EXPECT_TRUE(desk.shows("25%") && desk.panel != before);
    EXPECT_FALSE(desk.find("MP3Volume") || desk.find("group=Movement"));
}

TEST(Menu, SlidersStepAndDragWithinTheirRange) {
    Desk desk;
    const console::Cvar& volume = desk.console.cvars().define("volume", "0.25");
    desk.goTo("settings");
    desk.press(&Keys::right);
    EXPECT_STREQ(volume.text, "0.3");
    const Rect track = desk.find("volume=slider")->rect;
    desk.pointAt(track.centre(), true);
    EXPECT_STREQ(volume.text, "0.5");
    desk.pointAt({100, 800}, true);
    EXPECT_STREQ(volume.text, "0");
    desk.pointAt({1430, 10}, true);
    desk.pointAt(track.centre());
    EXPECT_STREQ(volume.text, "1");
    for (const SettingsTab& tab : settingsTabs()) EXPECT_LE(tab.settings.size(), kMaxSettingsInTab);
}

TEST(Menu, ScrollsHundredsOfSavesAndNoticesNewOnes) {
    Desk desk;
    for (int age = 1; age <= 300; ++age) desk.addSave(fl::format("s{}", age), age, "c1a0", false);
    writeFile(desk.savesFolder() / "broken.sav", asBytes("not a save"));
    desk.goTo("load");
    EXPECT_TRUE(desk.shows("1–5 of 301") && desk.shows("Cannot be read"));
    for (int frame = 0; frame < 600; ++frame) desk.menu.update({.keys = {.scroll = -1}, .seconds = 0.05});
    desk.addSave("last", 301);
    desk.run({.seconds = 2});
    EXPECT_TRUE(desk.shows("297–301 of 302"));
    EXPECT_NE(desk.find(desk.panel->focus), nullptr);
}

TEST(Menu, ConsoleTakesAKeyboardAndScrollsItsLog) {
    Desk desk;
    for (int line = 0; line < 40; ++line) desk.log.push_back(fl::format("line {}.", line));
    desk.log.emplace(desk.log.begin() + 1, 100'000, 'x');
    desk.log.emplace_back("the last");
    desk.goTo("console");
    EXPECT_TRUE(desk.panel->takesText && desk.shows("the last"));
    desk.type("say né€\b\n");
    EXPECT_EQ(desk.commands, (Commands{{"say", "né"}}));
    desk.controller = input::Controller::Keyboard;
    desk.settle();
    desk.press(&Keys::up);
    desk.type("e\n");
    EXPECT_EQ(desk.commands.back(), (Words{"say", "née"}));
    for (int frame = 0; frame < 250; ++frame) desk.menu.update({.keys = {.scroll = 1}, .seconds = 0.05});
    desk.settle();
    EXPECT_TRUE(desk.shows("line 0.") && !desk.shows("the last"));
}

TEST(Menu, NoWordOfItsOwnIsCutShort) {
    Desk desk;
    desk.defineSettings();
    using enum input::Controller;
    for (const input::Controller controller : {Frame, Index, Touch, Simple, Keyboard}) {
        desk.controller = controller;
        desk.goTo("home");
        do {
            const std::shared_ptr<const Panel> page = desk.panel;
            for (const Item& item : page->items) {
                desk.panel =
                    desk.menu.update({.pointer = item.rect.centre() / Vec2(kPanelWidth, kPanelHeight),
                                      .controller = controller});
                ASSERT_FALSE(desk.shows("…")) << page->page << ": " << item.name;
            }
            desk.press(&Keys::nextTab);
        } while (desk.panel->page != "home");
    }
}

TEST(Menu, AnyInputLeavesTheFocusOnAnItemAndAllWithinThePanel) {
    Desk desk;
    desk.defineSettings();
    for (int age = 0; age < 12; ++age) desk.addSave(fl::format("s{}", age), age, "c1a0", false);
    std::mt19937 random(1);
    const auto oneIn = [&](unsigned count) { return random() % count == 0; };
    const auto share = [&] { return static_cast<float>(random() % 1200) / 1000 - 0.1f; };
    const Rect whole{{}, {kPanelWidth, kPanelHeight}};
    for (int frame = 0; frame < 3000; ++frame) {
        if (oneIn(300)) desk.menu.notice("Notice", std::string(random() % 3000, 'm'));
        desk.panel =
            desk.menu.update({.keys = {oneIn(30), oneIn(5), oneIn(30), oneIn(6), oneIn(4), oneIn(8), oneIn(5),
                                       oneIn(30), oneIn(12), oneIn(6), oneIn(9) ? 2 * share() - 1 : 0},
                              .pointer = oneIn(2) ? std::optional(Vec2(share(), share())) : std::nullopt,
                              .typed = oneIn(3) ? std::string(1, "aW \b\n"[random() % 5]) : "",
                              .seconds = 0.02,
                              .levelRunning = !oneIn(4),
                              .canSave = !oneIn(20)});
        if (!desk.panel) continue;
        ASSERT_NE(desk.find(desk.panel->focus), nullptr) << desk.panel->page << ": " << desk.panel->focus;
        for (const Label& label : desk.panel->labels)
            ASSERT_TRUE(whole.contains(label.rect.corner) && whole.contains(label.rect.end())) << label.text;
    }
}

TEST(Font, WrapsAtSpacesAndWithinLongWords) {
    const float width = widthOf("one two", Style::Body);
    EXPECT_EQ(wrapped("one two one\r\n\ntwo", Style::Body, width), (Words{"one two", "one", "", "two"}));
    for (const std::string& line : wrapped("éééééééééééééééééééé", Style::Body, width))
        EXPECT_TRUE(line.size() % 2 == 0 && widthOf(line, Style::Body) <= width) << line;
    EXPECT_EQ(glyphsOf("\xe9", Style::Body).front().index, glyphsOf("é", Style::Body).front().index);
}

}  // namespace
}  // namespace fl::menu