// The server on each kind of library.
#include "libraries.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "core/console/console.h"
#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/libraries/crash.h"
#include "lambdavr/game/libraries/function_names.h"
#include "lambdavr/game/server/server.h"

namespace fl::range {
namespace {

struct Game {
    explicit Game(const Path& data) : files(data, data / "home", "range") {}

    void walk(int frames) const {
        for (int frame = 0; frame < frames; ++frame) server->runFrame({.forwardMove = 320}, 0.01);
    }

    const goldsrc::FileSystem files;
    goldsrc::ModelCache models{files};
    console::Console console{[](std::string_view) { return std::nullopt; }};
    std::unique_ptr<server::Server> server = server::makeServer(files, models, console);
};

TEST(Kinds, ASavePassesFromEachToTheNext) {
    FL_SKIP_WITHOUT_I386_RANGE();
    std::optional<saves::SavedGame> saved;
    Vec3 place;
    for (const char* kind : {"dll", "", "so"}) {
        const Game game(rangeWith(kind, ""));
        if (saved) {
            game.server->load(*saved);
            EXPECT_LT(glm::distance(game.server->snapshot().player.origin, place), 0.01f) << kind;
        } else {
            game.server->loadMap("range");
        }
        game.walk(100);
        EXPECT_GT(glm::distance(game.server->snapshot().player.origin, place), 50) << kind;
        place = game.server->snapshot().player.origin;
        saved = game.server->save();
    }
}

TEST(Kinds, RobotsHuntThePlayerOnEach) {
    FL_SKIP_WITHOUT_I386_RANGE();
    for (const char* kind : {"dll", "so"}) {
        const Game game(rangeWith(kind, ""));
        game.server->loadMap("works");
        game.server->placePlayer({890, 0, 37});
        for (int frame = 0; frame < 200; ++frame) game.server->runFrame({}, 0.04);
        EXPECT_LT(game.server->snapshot().player.clientData.health, 100) << kind;
    }
}

// The name of a function that it imports is changed to that of one that stops the program.
TEST(Kinds, ALibraryThatFailsIsNamedAndTheServerCanStillBeClosed) {
    FL_SKIP_WITHOUT_I386_RANGE();
    const Path data = rangeWith("dll", "");
    const Path library = data / "range/dlls/range.dll";
    std::string file(asText(readFile(library, SIZE_MAX)));
    file.replace(file.find("strtod"), 6, std::string_view("abort\0", 6));
    writeFile(library, asBytes(file));

    const Game game(data);
    try {
        game.server->loadMap("range");
        ADD_FAILURE();
    } catch (const libraries::Crash& crash) {
        EXPECT_TRUE(std::string_view(crash.what()).starts_with("range.dll has failed")) << crash.what();
    }
}

TEST(Kinds, FunctionsHaveTheOtherCompilersSpelling) {
    for (const auto& [gcc, msvc] :
         {std::pair("_ZN11CBaseEntity10SUB_RemoveEv", "?SUB_Remove@CBaseEntity@@QAEXXZ"),
          {"_ZN9CBaseDoor9DoorTouchEP11CBaseEntity", "?DoorTouch@CBaseDoor@@QAEXPAVCBaseEntity@@@Z"},
          {"_ZN13CMultiManager10ManagerUseEP11CBaseEntityS1_8USE_TYPEf",
           "?ManagerUse@CMultiManager@@QAEXPAVCBaseEntity@@0W4USE_TYPE@@M@Z"}}) {
        EXPECT_EQ(std::ranges::count(libraries::spellingsOf(gcc), msvc), 1) << gcc;
        EXPECT_EQ(std::ranges::count(libraries::spellingsOf(msvc), gcc), 1) << msvc;
    }
    for (const char* name : {"", "worldspawn", "_ZN", "_ZN99a", "?", "?a"})
        EXPECT_TRUE(libraries::spellingsOf(name).empty()) << name;
}

}  // namespace
}  // namespace fl::range
