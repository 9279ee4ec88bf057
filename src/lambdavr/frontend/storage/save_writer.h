// Decides which of the game's saves are written, and holds each back for a few frames, until its picture
// comes.
#pragma once

#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/storage/campaign.h"
#include "lambdavr/frontend/storage/store.h"

namespace fl::saves {

Path savesFolder(const goldsrc::FileSystem& files);

class SaveWriter {
public:
    // `files` must outlive it.
    explicit SaveWriter(const goldsrc::FileSystem& files) : files_(files), store_(savesFolder(files)) {}
    SaveWriter(const SaveWriter&) = delete;
    SaveWriter& operator=(const SaveWriter&) = delete;
    ~SaveWriter() { writeWaiting({}); }

    // Both take what encodeGame made, and throw if it or the name is not valid. A config, a map or a library
    // may replace only the autosave and what they have saved, and may have only so many saves.
    void writeForPlayer(std::string_view name, ByteSpan game);
    void writeForScript(std::string_view name, ByteSpan game);

    Campaign campaign;  // Of the game that is running.

    // Call `update` once a frame, with a photograph if it has come.
    bool wantsPhotograph() const { return waiting_.has_value(); }
    void update(const Photograph& photograph);

    // With every save that has been given.
    Store& store();

    // Why a save could not be written, once.
    std::optional<std::string> takeFailure() { return store_.takeFailure(); }

    // Throws at a name that no save can have.
    Path pathOf(std::string_view name) const { return store_.pathOf(name); }

private:
    struct Waiting {
        std::string name;
        std::shared_ptr<const SavedGame> game;
        Store::Afterwards keepMaps;
        int frames = 0;
    };

    void write(std::string_view name, ByteSpan game, bool scripted);
    void writeWaiting(const Photograph& photograph);

    const goldsrc::FileSystem& files_;
    Store store_;
    std::optional<Waiting> waiting_;
    std::optional<int> scriptedSaves_;  // In the folder. They are counted when first it matters.
};

}  // namespace fl::saves
