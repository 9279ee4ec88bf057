// Half-Life's own client library, unmodified, with its server library on the test content.
#include <algorithm>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "core/console/console.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/game/server/server.h"
#include "support/places.h"

namespace fl::client {
namespace {

bool libraryWasLoaded = false;

class StockClient : public testing::Test {
protected:
    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        FL_SKIP_WITHOUT_GAME_LIBS();
        libraryWasLoaded = true;
        const Path home = test::outputFolder();
        copy(test::gameLibraryFolder() / "valve", home / "valve", std::filesystem::copy_options::recursive);
        const goldsrc::IndexedImage hole{16, 16, std::vector<uint8_t>(256, 255)};
        std::vector<goldsrc::NamedImage> holes;
        for (int number = 1; number <= 5; ++number) holes.push_back({fl::format("{{shot{}", number), hole});
        writeFile(home / "valve/decals.wad", goldsrc::writeWad(holes));
        writeFile(home / "valve/maps/rooms.bsp",
                  readFile(test::sourceFolder() / "tests/goldsrc/world/rooms.bsp", 1 << 20));

        files_.emplace(test::goldsrcContentFolder(), home, "valve");
        models_.emplace(*files_);
        server_ = server::makeServer(*files_, *models_, console_);
        client_ = client::makeClient(*files_, *models_, console_);
    }

    void startArmed() {
        server_->loadMap("rooms");
        console_.run("sv_cheats 1; give item_suit; give weapon_crowbar; give weapon_9mmhandgun");
        play(2);
        client_->takeSounds();
    }

    scene::Scene play(double seconds, uint16_t buttons = 0) {
        constexpr double kFrameSeconds = 0.02;
        std::shared_ptr<const scene::Scene> scene;
        for (int frame = 0; frame < seconds / kFrameSeconds; ++frame) {
            console_.runQueued();
            server_->runFrame(client_->finishCommand({.buttons = buttons}, kFrameSeconds), kFrameSeconds);
            const protocol::Snapshot& snapshot = server_->snapshot();
            const Quat alongX(0.5f, 0.5f, -0.5f, -0.5f);
            scene =
                client_->update(snapshot, {{alongX, snapshot.player.origin + snapshot.player.viewOffset}});
        }
        return *scene;
    }

    bool heard(std::string_view name) {
        const std::vector<scene::Sound> sounds = client_->takeSounds();
        return std::ranges::find(sounds, name, &scene::Sound::name) != sounds.end();
    }

    std::optional<goldsrc::FileSystem> files_;
    std::optional<goldsrc::ModelCache> models_;
    console::Console console_{[this](std::string_view name) {
        return std::string(asText(files_->readIfPresent(name).value_or(Bytes{})));
    }};
    std::unique_ptr<server::Server> server_;
    std::unique_ptr<Client> client_;
};

TEST_F(StockClient, DrawsItsHudAdditivelyOnceThereIsASuit) {
    server_->loadMap("rooms");
    EXPECT_TRUE(play(0.5).hud.quads.empty());
    startArmed();
    const scene::Hud hud = play(0.02).hud;
    EXPECT_GE(hud.quads.size(), 6u);
    EXPECT_GT(hud.quads.front().corners[0].tint.a, 200) << "a plate";
    EXPECT_EQ(hud.quads.back().corners[0].tint.a, 0);
}

TEST_F(StockClient, AShotSoundsEjectsAShellAndMarksTheWallAhead) {
    startArmed();
    EXPECT_EQ(play(0.02).studioModels.size(), 1u);  // The pistol.
    const scene::Scene scene = play(0.04, abi::button::kAttack);
    EXPECT_TRUE(heard("weapons/pl_gun3.wav"));
    EXPECT_EQ(scene.studioModels.size(), 2u);
    EXPECT_FALSE(scene.effects.empty());
    EXPECT_EQ(scene.decals->at(0).points[0].x, 256);
    EXPECT_EQ(play(4).studioModels.size(), 1u);
}

TEST_F(StockClient, ItsWeaponMenuSwallowsTheShotThatChooses) {
    startArmed();
    console_.run("invnext");
    play(0.2, abi::button::kAttack);
    EXPECT_FALSE(heard("weapons/pl_gun3.wav"));
    EXPECT_EQ(server_->playerWeapon(), "models/v_crowbar.mdl");
    console_.run("lastinv");
    play(0.2);
    EXPECT_EQ(server_->playerWeapon(), "models/v_9mmhandgun.mdl");
}

// The library runs any text in one of the director's messages, and any weapon's name, as a command.
TEST_F(StockClient, OnAGuestItGivesTheHostsCommandsBackToTheHost) {
    startArmed();
    std::vector<std::string> ran;
    for (const char* name : {"cmd", "quit", "cd"})
        console_.addCommand(name,
                            [&](const console::Command& words) { ran.push_back(words[0] + ' ' + words[1]); });
    client_->becomeGuest();

    protocol::Snapshot snapshot = server_->snapshot();
    constexpr std::string_view kText =
        "?\nquit; crosshair 0; +attack; cd play 3";  // A length, DRC_CMD_STUFFTEXT.
    snapshot.happenings.messages = {{abi::message::kDirector, {kText.begin(), kText.end()}}};
    snapshot.happenings.messages[0].bytes.push_back(0);
    client_->update(snapshot, {});
    client_->selectWeapon("quit\"; quit");
    console_.runQueued();
    EXPECT_EQ(ran, (std::vector<std::string>{"cmd quit", "cmd crosshair", "cmd quit; quit", "cd play"}));
    EXPECT_EQ(console_.cvars().value("crosshair"), 1);
    EXPECT_EQ(client_->finishCommand({}, 0.02).buttons, 0);
}

TEST_F(StockClient, TheFlashlightLightsTheWallAhead) {
    startArmed();
    console_.run("impulse 100");
    EXPECT_NEAR(play(0.1).lights.at(0).origin.x, 256, 0.1);
}

TEST_F(StockClient, TheFirstMapOpensDarkAndShowsItsTitle) {
    server_->loadMap("c0a0");
    EXPECT_EQ(play(0.5).fade.opacity, 1);
    EXPECT_EQ(play(4.5).hud.quads.size(), 2 + 9) << "its two sprites, on a plate";
    EXPECT_EQ(play(5).hud.quads.size(), 0);
}

TEST_F(StockClient, EveryWeaponFiresAndReachesNoUnfilledSlot) {
    startArmed();
    console_.run("god; impulse 101");
    play(1);
    for (const char* weapon : {"crowbar", "9mmhandgun", "357", "9mmAR", "shotgun", "crossbow", "rpg", "gauss",
                               "egon", "hornetgun", "handgrenade", "satchel", "tripmine", "snark"}) {
        console_.run(fl::format("weapon_{}", weapon));
        play(1.5);
        play(1, abi::button::kAttack);
        play(1, abi::button::kAttack2);
        play(1);
    }
    EXPECT_TRUE(heard("weapons/gauss2.wav"));
    EXPECT_EQ(client_->unfilledSlotsReached(), std::vector<std::string>());
}

}  // namespace
}  // namespace fl::client

// Half-Life's libraries leak, so leaks are counted only in runs without them.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizer looks for this name.
extern "C" int __lsan_is_turned_off() {
    return fl::client::libraryWasLoaded;
}
