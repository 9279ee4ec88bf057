// A game's files under one set of names, wherever they lie: loose or in a PAK, in the player's home
// folder, in a package or in Steam's. Names ignore letter case, take either slash, and cannot leave those
// folders.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <unordered_map>

#include "core/base/files.h"
#include "goldsrc/files/game_info.h"
#include "goldsrc/files/sources.h"

namespace fl::goldsrc {

constexpr size_t kMaxFileBytes = 256 << 20;

// In lower case with single forward slashes, and without "." and "..". Empty if the name leads out of its
// folder, names a drive or holds a control character.
std::string canonicalName(std::string_view name);

// Those in `folder` that have this name in any letter case. That in lower case is the first.
std::vector<Path> childrenNamed(const Path& folder, std::string_view name);

// Every method may be called from any thread.
class FileSystem {
public:
    // `data` is never written. Both throw if no source has the game.
    explicit FileSystem(Sources sources);
    FileSystem(const Path& data, const Path& home, std::string_view game);

    const Sources& sources() const { return sources_; }
    const GameInfo& game() const { return game_; }
    const std::string& language() const { return sources_.language; }

    // Those that exist and are searched.
    const std::vector<Path>& folders() const { return folders_; }

    // <home>/<game>: the player's own. What is put there while we run is found too, if it is asked for in the
    // spelling that it was written in and no other folder has it. It may not exist yet.
    const Path& writableFolder() const { return writableFolder_; }

    // The game keeps its node graphs in `kGraphFolder` below this, which is the folder above or else the
    // pack's.
    const Path& scratchFolder() const { return scratchFolder_; }
    static constexpr std::string_view kGraphFolder = "maps/graphs/";

    bool exists(std::string_view name) const { return find(name).has_value(); }

    // Both throw if the file is there but cannot be read. The first also throws if it is missing.
    Bytes read(std::string_view name) const;
    std::optional<Bytes> readIfPresent(std::string_view name) const;

    // Throws unless the file has all of those bytes.
    Bytes readPart(std::string_view name, uint32_t offset, uint32_t size) const;

    // Into the writable folder, atomically.
    void write(std::string_view name, ByteSpan contents) const;

    // Seconds since 1970. A file in a PAK is as old as the PAK.
    std::optional<int64_t> modifiedTime(std::string_view name) const;

    // The sorted canonical names directly in `folder` that end in `suffix`, as they were at the start. The
    // second takes in the folders below it.
    std::vector<std::string> list(std::string_view folder, std::string_view suffix) const;
    std::vector<std::string> listBelow(std::string_view folder, std::string_view suffix) const;

    // The libraries that the game runs on, as library_choice.h chooses them. The first throws if there is
    // none.
    Path serverLibrary() const;
    std::optional<Path> clientLibrary() const;

    // The rank of a copy is 0 in the game itself, and more in each that it falls back on.
    static constexpr int kPackRank = -1;

    struct Copy {
        Path path;  // Of the file, or of its PAK.
        int rank = 0;
        bool inHome = false;  // In the writable folder.
        bool packed = false;
        uint32_t offset = 0;
        uint32_t size = 0;

        Bytes read() const;
    };

    // Each file of that name, hidden ones too, in the order of search.
    std::vector<Copy> copiesOf(std::string_view name) const;

private:
    using Index = std::unordered_map<std::string, std::vector<Copy>>;

    void mountGame(const std::string& game, int rank);
    void mountPack(const Sources::Package& pack);
    void mountFolders(const Path& root, const std::string& game, int rank, Index& index);
    void mount(const Path& folder, int rank, Index& index);
    std::optional<Copy> find(std::string_view name) const;

    Sources sources_;
    GameInfo game_;
    Path writableFolder_;
    Path scratchFolder_;
    std::vector<Path> folders_;
    Index index_;
};

}  // namespace fl::goldsrc
