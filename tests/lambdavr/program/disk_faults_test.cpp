// Whatever happens while lambdavr writes, what the player had before still loads.
#include <csignal>
#include <random>
#include <set>
#include <thread>

#include <fcntl.h>
#include <gtest/gtest.h>
#include <sched.h>
#include <sys/mount.h>
#include <unistd.h>

#include "core/base/text.h"
#include "desktop.h"
#include "lambdavr/frontend/storage/settings_file.h"
#include "lambdavr/frontend/storage/store.h"
#include "program.h"
#include "support/places.h"

namespace fl::test {
namespace {

using Names = std::set<std::string>;

Path savesFolder() {
    return outputFolder() / "range/saves";
}

Names namesIn(const Path& folder) {
    Names names;
    for (const auto& entry : entriesOf(folder)) names.insert(entry.path().filename());
    return names;
}

// Throws if one does not.
Names savesThatLoad() {
    saves::Store store(savesFolder());
    Names names;
    for (const saves::Store::Listing& save : store.list()) {
        store.read(save.name);
        names.insert(save.name);
    }
    return names;
}

// As the next start would find it.
std::string setting(std::string_view name) {
    console::Cvars cvars;
    cvars.define(name, "default", console::Cvar::kArchive);
    frontend::SettingsFile(outputFolder() / "settings.cfg").applyTo(cvars);
    return cvars.text(name);
}

Names allSaves() {
    return {"autosave", "autosave01", "mine", "quick", "quick01"};
}

void saveInEveryWay() {
    stateAt(1, {"+vr_weapon_hand 1; vr_turn_speed 100; savequick; savequick; autosave; autosave; save mine"});
    ASSERT_EQ(savesThatLoad(), allSaves());
}

TEST(Killed, At200MomentsWhileSavingTheGameLosesNothing) {
    saveInEveryWay();

    // SettingsFile are written once in 91 frames.
    std::string waits;
    for (int frame = 0; frame < 46; ++frame) waits += "wait; ";
    const std::string script = fl::format(
        "+alias turn \"vr_turn_speed 200; savequick; {0}save mine; {0}vr_turn_speed 100; autosave; "
        "{0}{0}turn\"; turn",
        waits);

    std::minstd_rand random(1);
    for (int round = 0; round < 200; ++round) {
        Lambdavr game(
            {"--headless", "--diag=eye_size=16", "--diag=draw_from=1000000000", "+load", "quick", script},
            {"FRAMELIGHT_VALIDATE=0"});
        ASSERT_TRUE(game.waitForOutput("Saved ")) << game.output();
        std::this_thread::sleep_for(std::chrono::microseconds(random() % 20'000));
        game.signal(SIGKILL);
        ASSERT_EQ(game.wait().exitCode, 128 + SIGKILL) << game.output();

        ASSERT_EQ(savesThatLoad(), allSaves()) << round;
        ASSERT_EQ(setting("vr_weapon_hand"), "1") << round;
        ASSERT_TRUE(setting("vr_turn_speed") == "100" || setting("vr_turn_speed") == "200") << round;
    }

    // What a kill leaves behind has the one name that the next write of that file uses again.
    for (const std::string& name : namesIn(savesFolder()))
        EXPECT_TRUE(name.ends_with(".sav") || name.ends_with(".sav.new")) << name;
    for (const std::string& name : namesIn(outputFolder()))
        EXPECT_TRUE(!name.starts_with("settings.cfg.") || name == "settings.cfg.new") << name;
}

// The home folder is a small file system of this process's own. Dumps go to another.
class PackedDisk : public testing::Test {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_PRIVATE_NETWORK();
        if (::unshare(CLONE_NEWNS) != 0 || ::mount("", "/", "", MS_REC | MS_PRIVATE, "") != 0 ||
            ::mount("home", home.c_str(), "tmpfs", 0, "size=8m,nr_inodes=1000") != 0) {
            GTEST_SKIP() << "needs root or user namespaces, for a file system of its own";
        }
        mounted = true;
        for (const char* folder : {"vr-dumps", ".cache"}) {  // The second is Mesa's.
            create_directory(home / folder);
            ASSERT_EQ(::mount("roomy", (home / folder).c_str(), "tmpfs", 0, ""), 0);
        }
        saveInEveryWay();
    }

    void TearDown() override {
        if (mounted) ::umount2(home.c_str(), MNT_DETACH);
    }

    void fill() const {
        for (const char* log : {"lambdavr.log", "lambdavr.log.old"})
            remove(home / log);  // A start frees one.
        const Descriptor file(::open((home / "filler").c_str(), O_WRONLY | O_CREAT | O_CLOEXEC, 0600));
        const Bytes page(4096);
        while (::write(file.get(), page.data(), page.size()) > 0) {
        }
        ASSERT_EQ(errno, ENOSPC);
    }

    Path home = outputFolder();
    bool mounted = false;
};

TEST_F(PackedDisk, LeavesSavesSettingsAndWeaponProfilesAsTheyWere) {
    const Path profiles = home / "range/vr-weapons.ini";
    writeFile(profiles, asBytes("[v_pistol]\ngrip = 1 2 3 0 0 0\n"));
    const Bytes before = readFile(profiles, SIZE_MAX);
    const Names files = namesIn(savesFolder());
    fill();

    const Outcome outcome =
        Lambdavr({"--headless", "--diag=eye_size=16", "--diag=draw_from=300", "--diag=exit_after=300",
                  "+load", "mine", "+vr_weapon_hand 0; vr_grip_save",
                  "+savequick; autosave; save mine; save another"})
            .wait();
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
    for (const char* file :
         {"quick.sav", "autosave.sav", "mine.sav", "another.sav", "settings.cfg", "vr-weapons.ini"})
        EXPECT_TRUE(outcome.says(fl::format("/{}: No space left", file))) << file << outcome.output;

    EXPECT_EQ(savesThatLoad(), allSaves());
    EXPECT_EQ(namesIn(savesFolder()), files);
    EXPECT_EQ(setting("vr_weapon_hand"), "1");
    EXPECT_EQ(readFile(profiles, SIZE_MAX), before);
}

TEST_F(PackedDisk, IsShownToThePlayerWhoPlaysOnAndSavesOnceThereIsRoom) {
    fill();
    for (int count = 0; Descriptor(::creat(fl::format("{}/{}", home.string(), count).c_str(), 0600));
         ++count) {
    }
    const Desktop desktop(64, 64);
    Lambdavr game({"--map", "range", "--diag=eye_size=64", "--diag=dump_frame=1", "+vr_turn_speed 300"},
                  {desktop.variable()});
    ASSERT_TRUE(game.waitForOutput("[vr-dump] frame")) << game.output();
    desktop.act({"search", "--name", "lambdavr", "windowfocus", "--sync"});
    const auto dismissNotice = [&](std::string_view failure) {
        ASSERT_TRUE(game.waitForOutput(failure)) << game.output();
        game.dumpUntil([](const State& now) { return now.menu && now.menu->page == "notice"; });
        desktop.act({"key", "space"});
        game.dumpUntil([](const State& now) { return now.menu && now.menu->page == "home"; });
        desktop.act({"key", "Escape"});
        const double time = game.dumpUntil([](const State& now) { return !now.menu; }).time;
        game.dumpUntil([&](const State& now) { return now.time > time; });
    };
    dismissNotice("the settings were not saved");
    desktop.act({"key", "F6"});
    dismissNotice("the game was not saved");

    for (const char* name : {"filler", "0", "1", "2", "3", "4", "5"}) remove(home / name);
    desktop.act({"key", "F6"});
    EXPECT_TRUE(game.waitForOutput("Saved ")) << game.output();
    EXPECT_TRUE(eventually([] { return setting("vr_turn_speed") == "300"; }));
    game.signal(SIGINT);
    const Outcome outcome = game.wait();
    EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
    EXPECT_TRUE(outcome.says("lambdavr.log: No space left")) << outcome.output;
    EXPECT_TRUE(remove(home / "range/saves/rescue.sav"));
    EXPECT_EQ(savesThatLoad(), allSaves());
}

}  // namespace
}  // namespace fl::test
