#include "lambdavr/frontend/storage/save_writer.h"

#include "core/base/error.h"
#include "lambdavr/frontend/storage/kept_maps.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::saves {
namespace {

// Nothing is drawn while the headset is off, and a save matters more than its picture.
constexpr int kPhotographFrames = 10;

constexpr int kMaxScriptedSaves = 32;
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
    if (path == pathOf(campaign.nameFor(kAutoSave))) return write(name, game, false);

    store().finish();
    if (std::error_code ignored; !exists(path, ignored)) {
        if (!scriptedSaves_) {
            scriptedSaves_ = 0;
            store_.forEach(
                [&](const SavedGame& one) { *scriptedSaves_ += one.sections.contains(kScriptedSection); });
        }
        if (++*scriptedSaves_ > kMaxScriptedSaves)
            fail("configs, maps and the game may have no more than {} saves: delete some, and start again",
                 kMaxScriptedSaves);
    } else if (!store_.read(name).sections.contains(kScriptedSection)) {
        fail("{} is the player's save, which a config, map or game may not replace", path.string());
    }
    write(name, game, true);
}

void SaveWriter::write(std::string_view name, ByteSpan game, bool scripted) {
    pathOf(name);  // Refuses a bad name now, not when the picture has come.
    auto saved = std::make_shared<SavedGame>(decodeGame(game));
    saved->game = files_.game().folder;
    setCampaign(*saved, campaign);
    saved->sections.erase(kScriptedSection);
    if (scripted) saved->sections[kScriptedSection] = {};
    writeWaiting({});
    waiting_ = Waiting{std::string(name), saved, mapKeeperFor(*saved, files_)};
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
        store_.write(save->name, save->game, photograph, save->keepMaps);
}

}  // namespace fl::saves
