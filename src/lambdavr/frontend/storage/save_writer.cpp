#include "lambdavr/frontend/storage/save_writer.h"

#include "core/base/error.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::saves {
namespace {

// Nothing is drawn while the headset is off, and a save matters more than its picture.
constexpr int kPhotographFrames = 10;

constexpr int kMaxNewScriptedSaves = 32;
constexpr const char* kScriptedSection = "scripted";

}  // namespace

Path savesFolder(const goldsrc::FileSystem& files) {
    return files.writableFolder() / "saves";
}

void SaveWriter::writeForPlayer(std::string_view name, ByteSpan game) {
    write(name, game, false);
}

void SaveWriter::writeForScript(std::string_view name, ByteSpan game) {
    const Path path = pathOf(name);
    if (path == pathOf(kAutoSave)) return write(name, game, false);

    store().finish();
    if (std::error_code ignored; !exists(path, ignored)) {
        if (++newScriptedSaves_ > kMaxNewScriptedSaves)
            fail("a config, map or game may make no more than {} new saves while it runs",
                 kMaxNewScriptedSaves);
    } else if (!store_.read(name).sections.contains(kScriptedSection)) {
        fail("{} is the player's save, which a config, map or game may not replace", path.string());
    }
    write(name, game, true);
}

void SaveWriter::write(std::string_view name, ByteSpan game, bool scripted) {
    pathOf(name);  // Refuses a bad name now, not when the picture has come.
    auto saved = std::make_shared<SavedGame>(decodeGame(game));
    saved->game = game_;
    saved->sections.erase(kScriptedSection);
    if (scripted) saved->sections[kScriptedSection] = {};
    writeWaiting({});
    waiting_ = Waiting{std::string(name), std::move(saved)};
}

void SaveWriter::update(const Photograph& photograph) {
    if (waiting_ && (photograph || ++waiting_->frames > kPhotographFrames)) writeWaiting(photograph);
}

Store& SaveWriter::store() {
    writeWaiting({});
    return store_;
}

void SaveWriter::writeWaiting(const Photograph& photograph) {
    if (const std::optional<Waiting> save = std::exchange(waiting_, std::nullopt))
        store_.write(save->name, save->game, photograph);
}

}  // namespace fl::saves
