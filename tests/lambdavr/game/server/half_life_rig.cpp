#include "half_life_rig.h"

#include <algorithm>

#include "lambdavr/link/saves/save_file.h"
#include "support/places.h"

namespace fl::test {
namespace {

bool libraryWasLoaded = false;

// In a load's one step the player is left alone, whereas in a frame they move and snap to the ground.
constexpr float kPlayersStep = 2.5f;

// The game declines to save these. It makes the first three anew, and the rest are only for show.
constexpr std::string_view kNeverSaved[] = {"",    "bodyque",    "soundent",     "beam",
                                            "gib", "laser_spot", "spark_shower", "cycler_sprite"};

}  // namespace

protocol::PlayerCommand walking(float yaw, float pitch) {
    return {.viewAngles = {pitch, yaw, 0}, .forwardMove = 320, .buttons = abi::button::kForward};
}

void HalfLife::SetUp() {
    FL_SKIP_WITHOUT_TEST_DATA();
    FL_SKIP_WITHOUT_GAME_LIBS();
    const auto [game, name] = gameAndLibrary();
    const goldsrc::GameInfo info = goldsrc::parseGameInfo(game, "gamedll_linux " + name);
    Path library;
    for (const std::string& kind : {info.serverLibrary, info.linuxLibrary, info.windowsLibrary})
        if (!exists(library)) library = gameLibraryFolder() / game / kind;
    if (game != "valve" && !exists(library)) GTEST_SKIP() << "needs " << library;
    Rig::SetUp();
    libraryWasLoaded = true;
    start(library, goldsrcContentFolder());
}

void HalfLife::startCourseAt(Vec3 origin) {
    server->loadMap("course");
    server->placePlayer(origin);
}

bool HalfLife::playIntoNextMap(double seconds, const protocol::PlayerCommand& command) {
    std::optional<server::Request> request;
    if (!play(seconds, command, [&] { return (request = server->takeRequest()).has_value(); })) return false;
    server->changeLevel(request->map, request->landmark);
    return true;
}

void HalfLife::expectSaveRestoresAll() {
    const saves::SavedGame saved = saves::parseSave(saves::writeSave(server->save()), "the save");
    const std::vector<server::EntitySummary> atSave = server->entities();
    server->runFrame({}, 0.001);  // As a load does.
    const std::vector<server::EntitySummary> before = server->entities();
    const protocol::Snapshot shown = server->snapshot();
    server->loadMap("line_east");
    server->load(saved);

    const std::vector<server::EntitySummary> after = server->entities();
    for (const server::EntitySummary& was : before) {
        SCOPED_TRACE(fl::format("{} {}", was.className, was.index));
        if (std::ranges::count(atSave, was.index, &server::EntitySummary::index) == 0) continue;
        if (was.className == "fireanddie") continue;  // It exists in order to act when it is restored.
        if (saved.levels[0].entities[was.index].className.empty()) {
            EXPECT_EQ(std::ranges::count(kNeverSaved, was.className), 1);
            continue;
        }
        const auto now = std::ranges::find(after, was.index, &server::EntitySummary::index);
        if (now == after.end()) {
            ADD_FAILURE() << "it is gone";
            continue;
        }
        EXPECT_EQ(now->className, was.className);
        EXPECT_EQ(now->targetName, was.targetName);
        EXPECT_EQ(now->health, was.health);
        EXPECT_LE(glm::distance(now->origin, was.origin),
                  was.index == protocol::kPlayerIndex || was.className.starts_with("weapon_") ? kPlayersStep
                                                                                              : 0.1f);
    }
    EXPECT_NEAR(server->snapshot().time, shown.time, 0.002);
    EXPECT_EQ(server->snapshot().lightStyles, shown.lightStyles);
    EXPECT_EQ(server->snapshot().sky.name, shown.sky.name);
    EXPECT_EQ(server->snapshot().sky.lightColour, shown.sky.lightColour);
    EXPECT_EQ(server->snapshot().player.viewEntity, shown.player.viewEntity);
    EXPECT_EQ(server->snapshot().level->staticDecals.size(), shown.level->staticDecals.size());
}

}  // namespace fl::test

// Half-Life's library never frees its node graph, and once it is unloaded no suppression can name it.
// So leaks are counted only in runs without it.
// NOLINTNEXTLINE(readability-identifier-naming): the sanitizer looks for this name.
extern "C" int __lsan_is_turned_off() {
    return fl::test::libraryWasLoaded;
}
