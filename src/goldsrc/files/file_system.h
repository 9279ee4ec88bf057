// A game's files under one set of names, wherever they lie: loose or in a PAK, in the player's home
// folder or in Steam's. Names ignore letter case, take either slash, and cannot leave those folders.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/base/files.h"
#include "goldsrc/files/game_info.h"

namespace fl::goldsrc {

constexpr size_t kMaxFileBytes = 256 << 20;

// In lower case with single forward slashes, and without "." and "..". Empty if the name leads out of its
// folder, names a drive or holds a control character.
std::string canonicalName(std::string_view name);

// Every method may be called from any thread.
class FileSystem {
public:
    // `data` holds the folder `game`, and is never written. Throws if neither it nor `home` has the game.
    FileSystem(const Path& data, const Path& home, std::string_view game);

    const GameInfo& game() const { return game_; }

    // Those that exist, in the order in which they are searched.
    const std::vector<Path>& folders() const { return folders_; }

    // <home>/<game>. It is searched first, and what is put there while we run is found too, if it is asked
    // for in the spelling that it was written in. It may not exist yet.
    const Path& writableFolder() const { return writableFolder_; }

    bool exists(std::string_view name) const { return find(name).has_value(); }

    // Both throw if the file is there but cannot be read. The first also throws if it is missing.
    Bytes read(std::string_view name) const;
    std::optional<Bytes> readIfPresent(std::string_view name) const;

    // Into the writable folder, atomically.
    void write(std::string_view name, ByteSpan contents) const;

    // Seconds since 1970. A file in a PAK is as old as the PAK.
    std::optional<int64_t> modifiedTime(std::string_view name) const;

    // The sorted canonical names directly in `folder` that end in `suffix`, as they were at the start.
    std::vector<std::string> list(std::string_view folder, std::string_view suffix) const;

    // The libraries that the game runs on, as library_choice.h chooses them. The first throws if there is
    // none.
    Path serverLibrary() const;
    std::optional<Path> clientLibrary() const;

    // Each loose file of that name, hidden ones too, in the order of search.
    struct Copy {
        Path path;
        int rank = 0;  // 0 in the game itself, and more in each that it falls back on.
    };
    std::vector<Copy> copiesOf(std::string_view name) const;

private:
    struct Location {
        Path path;  // Of the file, or of its PAK.
        bool packed = false;
        uint32_t offset = 0;
        uint32_t size = 0;
    };

    void mount(const Path& folder, int rank);
    void mountPak(const Path& path);
    std::optional<Location> find(std::string_view name) const;

    GameInfo game_;
    Path writableFolder_;
    std::vector<Path> folders_;
    std::vector<int> ranks_;  // Of each of those.
    std::unordered_map<std::string, Location> index_;
};

}  // namespace fl::goldsrc
