// Decides which of the game's saves are written, and holds each back for a few frames, until its picture
// comes.
#pragma once

#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/storage/store.h"

namespace fl::saves {

constexpr std::string_view kRescueSave = "rescue";

Path savesFolder(const goldsrc::FileSystem& files);

class SaveWriter {
public:
    explicit SaveWriter(const goldsrc::FileSystem& files)
        : store_(savesFolder(files)), game_(files.game().folder) {}
    SaveWriter(const SaveWriter&) = delete;
    SaveWriter& operator=(const SaveWriter&) = delete;
    ~SaveWriter() { writeWaiting({}); }

    // Both take what encodeGame made, and throw if it or the name is not valid. A config, a map or a library
    // may replace only the autosave and what they have saved, and may make only so many saves.
    void writeForPlayer(std::string_view name, ByteSpan game);
    void writeForScript(std::string_view name, ByteSpan game);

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
        int frames = 0;
    };

    void write(std::string_view name, ByteSpan game, bool scripted);
    void writeWaiting(const Photograph& photograph);

    Store store_;
    std::string game_;
    std::optional<Waiting> waiting_;
    int newScriptedSaves_ = 0;
};

}  // namespace fl::saves
