#include "lambdavr/host/progress.h"

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::frontend {
namespace {

// Nothing is drawn while the headset is off, and a save matters more than its picture.
constexpr int kPhotographFrames = 10;

constexpr const char* kScriptedSection = "scripted";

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

Path savesFolder(const goldsrc::FileSystem& files) {
    return files.writableFolder() / "saves";
}

Progress::Progress(const goldsrc::FileSystem& files, server::Server& server, SectionOwners owners)
    : server_(server), owners_(std::move(owners)), store_(savesFolder(files)) {}

void Progress::showScenery(std::string_view map) {
    scenery_ = true;  // Even if the map fails, and the level before stays.
    startNewGame(map);
    scenery_ = true;
}

void Progress::startNewGame(std::string_view map) {
    writeWaitingSave({});
    server_.loadMap(map);
    latestSave_ = arrival_ = nullptr;
    arriving_ = scenery_ = false;
    recall(owners_.recallGame, {});
}

void Progress::changeLevel(std::string_view map, const std::string& landmark) {
    saves::Sections sections;
    owners_.rememberLevel(sections);
    const std::vector<saves::RestoredSections> restored =
        server_.changeLevel(map, landmark, std::move(sections));
    for (const saves::RestoredSections& kept : restored) recall(owners_.recallLevel, kept);
    arrival_ = nullptr;
    arriving_ = !restored.empty() && !latestSave_;
}

std::shared_ptr<const saves::SavedGame> Progress::capture(saves::Sections marks) {
    saves::Sections levelSections;
    owners_.rememberLevel(levelSections);
    auto game = std::make_shared<saves::SavedGame>(server_.save(std::move(levelSections)));
    owners_.rememberGame(game->sections);
    game->sections.merge(marks);
    return game;
}

void Progress::saveForScript(std::string_view name) {
    writeWaitingSave({});
    store_.finish();
    const Path path = store_.pathOf(name);
    if (std::error_code ignored; path != store_.pathOf(saves::kAutoSave) && exists(path, ignored) &&
                                 !store_.read(name).sections.contains(kScriptedSection))
        fail("{} is the player's save, which a config, map or game may not replace", path.string());
    saveWith(name, {{kScriptedSection, {}}});
}

void Progress::saveWith(std::string_view name, saves::Sections marks) {
    if (scenery_) fail("there is no game to save");
    store_.pathOf(name);  // Refuses a bad name now, not when the picture has come.
    latestSave_ = capture(std::move(marks));
    writeWaitingSave({});
    waiting_ = WaitingSave{std::string(name), latestSave_};
}

void Progress::load(std::string_view name) {
    writeWaitingSave({});
    auto game = std::make_shared<const saves::SavedGame>(store_.read(name));
    try {
        resume(*game);
    } catch (const Error& error) {
        fail("cannot load {}: {}", store_.pathOf(name).string(), error.what());
    }
    latestSave_ = std::move(game);
}

void Progress::reload(std::string_view map) {
    writeWaitingSave({});
    if (latestSave_ || arrival_) return resume(latestSave_ ? *latestSave_ : *arrival_);
    startNewGame(map);
}

void Progress::resume(const saves::SavedGame& game) {
    recall(owners_.recallLevel, server_.load(game));
    scenery_ = false;
    recall(owners_.recallGame, game.sections);
}

void Progress::update(const saves::Photograph& photograph) {
    if (waiting_ && (photograph || ++waiting_->frames > kPhotographFrames)) writeWaitingSave(photograph);

    // A frame after the level change, when the other parts have seen the new level.
    if (!std::exchange(arriving_, false) || latestSave_) return;
    try {
        arrival_ = capture();
    } catch (const Error& error) {
        logWarning("a death will restart this map: {}", error.what());
    }
}

void Progress::writeWaitingSave(const saves::Photograph& photograph) {
    if (const std::optional<WaitingSave> save = std::exchange(waiting_, std::nullopt))
        store_.write(save->name, save->game, photograph);
}

}  // namespace fl::frontend
