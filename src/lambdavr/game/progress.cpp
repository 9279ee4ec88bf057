#include "lambdavr/game/progress.h"

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/game/saved_sounds.h"

namespace fl::game {
namespace {

// By then the level is running, and can do without its decals or sounds.
template <typename Kept>
void recall(const std::function<void(const Kept&)>& owner, const Kept& kept) {
    try {
        owner(kept);
    } catch (const Error& error) {
        logWarning("a section of the save is left out: {}", error.what());
    }
}

}  // namespace

void Progress::showScenery(std::string_view map) {
    scenery_ = true;  // Even if the map fails, and the level before stays.
    startNewGame(map);
    scenery_ = true;
}

void Progress::startNewGame(std::string_view map) {
    server_.loadMap(map);
    latestSave_ = arrival_ = std::nullopt;
    arriving_ = scenery_ = false;
    recall(owners_.recallGame, {});
}

void Progress::changeLevel(std::string_view map, const std::string& landmark) {
    saves::Sections sections;
    owners_.rememberLevel(sections);
    const std::vector<saves::RestoredSections> restored =
        server_.changeLevel(map, landmark, std::move(sections));
    for (const saves::RestoredSections& kept : restored) recall(owners_.recallLevel, kept);
    arrival_.reset();
    arriving_ = !restored.empty() && !latestSave_;
}

saves::SavedGame Progress::capture() {
    if (scenery_) fail("there is no game to save");
    saves::Sections levelSections;
    owners_.rememberLevel(levelSections);
    saves::SavedGame game = server_.save(std::move(levelSections));
    owners_.rememberGame(game.sections);
    dropSoundsOfGuests(game.sections, server_.snapshot().level->slots);
    return game;
}

const saves::SavedGame& Progress::save() {
    return *(latestSave_ = capture());
}

void Progress::load(saves::SavedGame game) {
    resume(game);
    latestSave_ = std::move(game);
}

void Progress::host(const protocol::Hosting& hosting) {
    using enum protocol::Rules;
    const std::shared_ptr<const protocol::LevelInfo> level = server_.snapshot().level;
    const bool goesOn = playing() && level->rules != Deathmatch && hosting.rules != Deathmatch;
    const bool isDead = server_.snapshot().player.clientData.health <= 0;
    const std::optional<saves::SavedGame> game = goesOn && !isDead ? std::optional(capture()) : std::nullopt;
    server_.host(hosting);
    if (game) return resume(*game);
    if (goesOn) return reload(level->mapName);
    if (!scenery_) server_.unloadMap();
}

void Progress::reload(std::string_view map) {
    if (latestSave_ || arrival_) return resume(latestSave_ ? *latestSave_ : *arrival_);
    startNewGame(map);
}

void Progress::resume(const saves::SavedGame& game) {
    const saves::RestoredSections level = server_.load(game);
    recall(owners_.recallLevel, level);
    scenery_ = false;
    const auto recallRenumbered = [&](saves::Sections sections) {
        renumberSounds(sections, level);
        owners_.recallGame(sections);
    };
    recall<saves::Sections>(recallRenumbered, game.sections);
}

// A frame after the level change, when the other parts have seen the new level.
void Progress::noteArrival() {
    if (!std::exchange(arriving_, false) || latestSave_) return;
    try {
        arrival_ = capture();
    } catch (const Error& error) {
        logWarning("a death will restart this map: {}", error.what());
    }
}

}  // namespace fl::game
