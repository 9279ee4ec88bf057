#include "lambdavr/game/server/campaign/campaign.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/game/server/campaign/arrival.h"
#include "lambdavr/game/server/campaign/changed_maps.h"
#include "lambdavr/game/server/campaign/level_state.h"
#include "lambdavr/game/server/campaign/save_buffer.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/engine/level.h"

namespace fl::server::inline FL_WIDTH {
namespace {

using saves::SavedLevel;

constexpr const char* kSkill = "skill";
constexpr const char* kNewUnit = "sv_newunit";

bool holdsPlayer(const SavedLevel& level) {
    return !level.entities[0].className.empty() && !level.entities[protocol::kPlayerIndex].className.empty();
}

Vec3 originOf(const goldsrc::MapEntity& entity) {
    const console::Command words = console::parseCommands(fl::format("origin {}", entity.value("origin")))[0];
    return {console::parseNumber(words[1]), console::parseNumber(words[2]), console::parseNumber(words[3])};
}

// The ways from another level into the running one, whose landmarks need not agree on where that lies.
// `taken` comes first. An exit whose landmark is not here is reckoned by the first that is.
std::vector<Crossing> crossingsFrom(const Engine& engine, const SavedLevel& level, std::string_view taken) {
    std::vector<Crossing> crossings;
    uint32_t withoutLandmark = 0;
    for (uint32_t flag = 1; const saves::Exit& exit : level.exits) {
        if (exit.map == engine.resources.info().mapName) {
            if (const std::optional<Vec3> here = landmarkIn(*engine.resources.map(), exit.landmark)) {
                crossings.insert(exit.landmark == taken ? crossings.begin() : crossings.end(),
                                 {flag, *here - exit.landmarkOrigin});
            } else {
                withoutLandmark |= flag;
            }
        }
        flag <<= 1;
    }
    if (!crossings.empty()) crossings.push_back({withoutLandmark, crossings.front().offset});
    return crossings;
}

// What stood by the way here in a map that the player left by another.
void importFromNeighbours(Engine& engine, std::vector<saves::RestoredSections>& restored) {
    const std::vector<saves::Exit> exits = listExits(engine);
    for (SavedLevel& level : engine.visited) {
        if (std::ranges::count(exits, level.map, &saves::Exit::map) == 0) continue;
        if (const std::vector<Crossing> crossings = crossingsFrom(engine, level, {}); !crossings.empty())
            restored.push_back(importEntities(engine, level, crossings));
    }
}

// Spawns the blank level, and puts into it the players of `level` with all that they carry.
void spawnWithPlayerOf(Engine& engine, SavedLevel level) {
    spawnEntities(engine);
    importEntities(engine, level, std::array{Crossing{abi::SavedEntity::kPlayer, Vec3(0)}});
    const std::vector<goldsrc::MapEntity>& entities = engine.resources.map()->entities;
    for (const char* place : {"info_player_start", "info_landmark"}) {
        const auto found = std::ranges::find_if(
            entities, [&](const goldsrc::MapEntity& entity) { return entity.value("classname") == place; });
        if (found == entities.end()) continue;
        for (Player& player : engine.players.all())
            if (engine.entities.isPlayerSlot(player.slot) && player.entity.privateData)
                player.place(originOf(*found) + Vec3(0, 0, 1), {});
        return;
    }
}

void startAfresh(Engine& engine, const LoadedMap& map) {
    engine.visited.clear();
    beginLevel(engine, map);
    spawnEntities(engine);
    activateLevel(engine);
}

void checkLibraryHas(const libraries::GameLibrary& library, const saves::LibraryData& data) {
    for (const std::string& function : data.functions) {
        if (!library.function(function.c_str()))
            fail("it needs the function {}, which {} does not have: use the library that it was saved with",
                 console::quotable(function), library.fileName());
    }
}

void checkCanRestore(const Engine& engine, const SavedLevel& level) {
    const std::string file = mapFileOf(checkedMapName(level.map));

    // Entities that shared their bytes could make a small file take any time to read.
    uint64_t bytes = 0;
    for (const saves::SavedEntity& entity : level.entities) bytes += entity.size;
    if (bytes > SaveBuffer::kCapacity)
        fail("the entities of {} are over the limit of {} bytes: load an earlier save", file,
             SaveBuffer::kCapacity);

    saves::seatingOf(level);
    checkLibraryHas(engine.library, level.library);
    std::set<std::string_view> seen{""};
    for (const saves::SavedEntity& entity : level.entities) {
        if (seen.insert(entity.className).second && !engine.library.factory(entity.className.c_str()))
            fail("it needs the class {}, which {} does not have: use the library that it was saved with",
                 console::quotable(entity.className), engine.library.fileName());
    }
}

}  // namespace

std::optional<Vec3> landmarkIn(const goldsrc::Bsp& map, std::string_view name) {
    for (const goldsrc::MapEntity& entity : map.entities)
        if (entity.value("classname") == "info_landmark" && entity.value("targetname") == name)
            return originOf(entity);
    return std::nullopt;
}

void startNewGame(Engine& engine, std::string_view mapName) {
    const LoadedMap map = loadMap(engine, mapName);
    endLevel(engine);
    engine.game.call.resetGlobalState();
    startAfresh(engine, map);
}

std::vector<saves::RestoredSections> changeLevel(Engine& engine, std::string_view mapName,
                                                 const std::string& landmark, saves::Sections levelSections) {
    if (!engine.player().joined()) fail("there is no level to leave");
    const auto visited = std::ranges::find(engine.visited, checkedMapName(mapName), &SavedLevel::map);
    const bool returns = visited != engine.visited.end();
    const LoadedMap map = returns ? loadMapOf(engine, *visited) : loadMap(engine, mapName);
    const std::optional<Vec3> from = landmarkIn(*engine.resources.map(), landmark);
    const std::optional<Vec3> to = landmarkIn(map.bsp(), landmark);
    SavedLevel left = captureLevel(engine);
    left.sections.merge(levelSections);

    if (!from || !to || !holdsPlayer(left)) {
        if (!landmark.empty())
            logWarning("the landmark \"{}\" does not join {} to {}, so the player starts there afresh",
                       console::quotable(landmark), left.map, map.name);
        endLevel(engine);
        startAfresh(engine, map);
        return {};
    }
    if (left.map == map.name) fail("a landmark cannot join {} to itself", map.name);

    endLevel(engine);
    beginLevel(engine, map);
    engine.game.globals.startSpot = engine.game.intern(landmark);
    std::vector<saves::RestoredSections> restored;
    if (returns) {
        const SavedLevel level = std::move(*visited);
        engine.visited.erase(visited);
        if (auto kept = restoreIfItFits(engine, map, level, WithPlayer::No))
            restored.push_back(*std::move(kept));
    }
    if (restored.empty()) spawnEntities(engine);
    std::vector<Crossing> crossings = crossingsFrom(engine, left, landmark);
    crossings.insert(crossings.begin(), {abi::SavedEntity::kPlayer, *to - *from});
    restored.push_back(importEntities(engine, left, crossings));
    importFromNeighbours(engine, restored);
    movePlayersOutOfWalls(engine);
    muteExitsUnderPlayers(engine, left.map);

    saves::setSeating(left, {});
    engine.visited.push_back(std::move(left));
    if (engine.console.cvars().value(kNewUnit) != 0) engine.visited.clear();

    // The library turns the view to where it was at the exit. A head has moved on since.
    for (Edict& player : engine.entities.playerSlots()) player.vars.fixAngle = abi::FixAngle::No;
    activateLevel(engine);
    return restored;
}

saves::SavedGame saveGame(Engine& engine, saves::Sections levelSections) {
    if (!engine.player().joined()) fail("there is no level to save");
    if (engine.libraryIsWaiting) fail("the game cannot save with a command that it waits for");
    if (engine.entities.player().vars.health <= 0) fail("a dead player cannot save");

    saves::SavedGame saved{.game = engine.files.game().folder,
                           .libraryName = engine.library.fileName(),
                           .libraryChecksum = engine.library.checksum(),
                           .variables = {{kSkill, engine.console.cvars().text(kSkill)}}};
    SavedLevel& level = saved.levels.emplace_back(captureLevel(engine));
    if (!holdsPlayer(level)) fail("{} does not save its entities", saved.libraryName);
    level.sections.merge(levelSections);

    SaveBuffer buffer(engine.game, level.map, 0);
    engine.game.call.saveGlobalState(&buffer.data);
    saved.globalState = buffer.written();
    saved.levels.insert(saved.levels.end(), engine.visited.begin(), engine.visited.end());
    return saved;
}

saves::RestoredSections loadGame(Engine& engine, const saves::SavedGame& saved) {
    if (saved.game != engine.files.game().folder)
        fail("it is a save of \"{}\": start that game with --game", console::quotable(saved.game));
    checkLibraryHas(engine.library, saved.globalState);
    std::set<std::string> maps;
    for (const SavedLevel& level : saved.levels) {
        if (!maps.insert(checkedMapName(level.map)).second)
            fail("it holds the map {} twice: load an earlier save", level.map);
        checkCanRestore(engine, level);
    }
    const SavedLevel& level = saved.levels.front();
    const LoadedMap map = loadMapOf(engine, level);
    if (saved.libraryChecksum != engine.library.checksum())
        logInfo("This save was made with another build of {}", console::quotable(saved.libraryName));

    endLevel(engine);
    engine.game.call.resetGlobalState();
    if (const auto skill = saved.variables.find(kSkill); skill != saved.variables.end())
        engine.console.cvars().set(kSkill, skill->second);
    engine.visited.assign(saved.levels.begin() + 1, saved.levels.end());
    beginLevel(engine, map);
    {
        SaveBuffer buffer(engine.game, map.name, 0, saved.globalState);
        engine.game.call.restoreGlobalState(&buffer.data);
    }
    const std::optional<saves::RestoredSections> kept = restoreIfItFits(engine, map, level, WithPlayer::Yes);
    if (!kept) spawnWithPlayerOf(engine, level);
    if (map.bsp().checksum != level.mapChecksum) movePlayersOutOfWalls(engine);
    if (!engine.visited.empty()) muteExitsUnderPlayers(engine, engine.visited.back().map);  // The last left.
    activateLevel(engine);
    return kept.value_or(saves::RestoredSections());
}

}  // namespace fl::server::inline FL_WIDTH
