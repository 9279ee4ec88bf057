#include "goldsrc/files/file_system.h"

#include <algorithm>
#include <cstring>
#include <map>

#include <sys/stat.h>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/library_choice.h"
#include "goldsrc/files/pak.h"
#include "goldsrc/files/text_file.h"

namespace fl::goldsrc {
namespace {

namespace fs = std::filesystem;

constexpr int kMaxFolderDepth = 16;
constexpr int kMaxWaysToFolder = 4;  // Folders that each link to the next twice would double at every level.
constexpr size_t kMaxFilesWithPaks = 1 << 18;

// canonicalName, but in the letter case given.
std::string containedName(std::string_view name) {
    const auto forbidden = [](char c) { return static_cast<unsigned char>(c) < ' ' || c == ':'; };
    if (std::any_of(name.begin(), name.end(), forbidden)) return {};

    std::string result;
    while (!name.empty()) {
        const std::string_view part = name.substr(0, name.find_first_of("/\\"));
        name.remove_prefix(std::min(part.size() + 1, name.size()));
        if (part == "..") {
            if (result.empty()) return {};
            const size_t slash = result.rfind('/');
            result.resize(slash == std::string::npos ? 0 : slash);
        } else if (!part.empty() && part != ".") {
            if (!result.empty()) result += '/';
            result += part;
        }
    }
    return result;
}

std::vector<Path> childrenNamed(const Path& folder, std::string_view name) {
    std::vector<Path> children;
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        if (equalsIgnoringCase(entry.path().filename().native(), name)) children.push_back(entry.path());
    }
    return children;
}

// Both hold real paths.
struct Walk {
    std::vector<Path> above;
    std::map<Path, int> ways;
};

// Players link folders into place, so links are followed, except back up to a folder that we are in.
template <typename Visit>
void forEachFile(const Path& folder, const std::string& prefix, Walk& walk, const Visit& visit) {
    std::error_code ignored;
    const Path real = fs::canonical(folder, ignored);
    if (walk.above.size() > kMaxFolderDepth || std::ranges::count(walk.above, real) != 0 ||
        ++walk.ways[real] > kMaxWaysToFolder)
        return;
    walk.above.push_back(real);
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        const std::string name = prefix + toLower(entry.path().filename().native());
        if (entry.is_regular_file(ignored)) visit(name, entry.path());
        if (entry.is_directory(ignored)) forEachFile(entry.path(), name + '/', walk, visit);
    }
    walk.above.pop_back();
}

}  // namespace

std::string canonicalName(std::string_view name) {
    return toLower(containedName(name));
}

FileSystem::FileSystem(const Path& data, const Path& home, std::string_view game) {
    const std::string folder = canonicalName(game);
    if (folder.empty() || folder.find('/') != std::string::npos) {
        fail("\"{}\" is not a game: give the name of a folder in {}, such as valve", game, data.string());
    }
    const std::vector<Path> inHome = childrenNamed(home, folder);
    if (inHome.empty() && childrenNamed(data, folder).empty()) {
        fail("there is no game folder {} in {}: give the folder that holds it with --data", folder,
             data.string());
    }
    writableFolder_ = inHome.empty() ? home / folder : inHome.front();

    const auto mountGame = [&](const std::string& name, int rank) {
        for (const Path& root : {home, data}) {
            for (const char* suffix : {"_addon", "_hd", ""}) {
                for (const Path& path : childrenNamed(root, name + suffix)) mount(path, rank);
            }
        }
    };
    if (!inHome.empty()) mount(writableFolder_, 0);
    mountGame(folder, 0);
    // Before any other game is mounted: theirs must not stand in for this one's.
    const Bytes liblist = readIfPresent("liblist.gam").value_or(Bytes());
    game_ = parseGameInfo(folder, decodeFile(liblist, folder + "/liblist.gam"));
    if (!game_.fallbackFolder.empty()) mountGame(game_.fallbackFolder, 1);
    mountGame("valve", 2);
}

// What is already in the index stays, so the most important source comes first.
void FileSystem::mount(const Path& folder, int rank) {
    if (std::count(folders_.begin(), folders_.end(), folder) != 0) return;
    folders_.push_back(folder);
    ranks_.push_back(rank);

    std::vector<std::pair<std::string, Path>> paks;
    Walk walk;
    forEachFile(folder, "", walk, [&](const std::string& name, const Path& path) {
        index_.try_emplace(name, Location{path});
        if (name.ends_with(".pak") && name.find('/') == std::string::npos) paks.emplace_back(name, path);
    });
    // pak10 overrides pak9, which overrides pak0.
    std::sort(paks.begin(), paks.end(), [](const auto& a, const auto& b) {
        return ::strverscmp(a.first.c_str(), b.first.c_str()) > 0;
    });
    for (const auto& [name, path] : paks) mountPak(path);
}

void FileSystem::mountPak(const Path& path) {
    try {
        const std::vector<PakEntry> entries = readPakDirectory(path);
        if (index_.size() + entries.size() > kMaxFilesWithPaks)
            fail("{} would take the game over the limit of {} files", path.string(), kMaxFilesWithPaks);
        for (const PakEntry& entry : entries) {
            std::string name = canonicalName(entry.name);
            if (!name.empty())
                index_.try_emplace(std::move(name), Location{path, true, entry.offset, entry.size});
        }
    } catch (const Error& error) {
        logWarning("{}", error.what());
    }
}

std::optional<FileSystem::Location> FileSystem::find(std::string_view name) const {
    const std::string contained = containedName(name);
    if (contained.empty()) return std::nullopt;

    // Game libraries write their node graphs behind our back.
    Path written = writableFolder_ / contained;
    if (std::error_code ignored; is_regular_file(written, ignored))
        return Location{.path = std::move(written)};

    const auto found = index_.find(toLower(contained));
    if (found == index_.end()) return std::nullopt;
    return found->second;
}

std::optional<Bytes> FileSystem::readIfPresent(std::string_view name) const {
    const auto location = find(name);
    if (!location) return std::nullopt;
    return location->packed ? readPakBytes(location->path, location->offset, location->size)
                            : readFile(location->path, kMaxFileBytes);
}

Bytes FileSystem::read(std::string_view name) const {
    auto contents = readIfPresent(name);
    if (!contents) fail("{} is missing from the game {}", name, game_.folder);
    return std::move(*contents);
}

void FileSystem::write(std::string_view name, ByteSpan contents) const {
    const std::string contained = containedName(name);
    if (contained.empty()) fail("cannot write {}: the name leads out of {}", name, writableFolder_.string());
    writeFile(writableFolder_ / contained, contents);
}

std::optional<int64_t> FileSystem::modifiedTime(std::string_view name) const {
    const auto location = find(name);
    struct stat status{};
    if (!location || ::stat(location->path.c_str(), &status) != 0) return std::nullopt;
    return status.st_mtime;
}

std::vector<std::string> FileSystem::list(std::string_view folder, std::string_view suffix) const {
    std::string prefix = canonicalName(folder);
    if (!prefix.empty()) prefix += '/';
    const std::string ending = toLower(suffix);

    std::vector<std::string> names;
    for (const auto& [name, location] : index_) {
        const bool inFolder = name.starts_with(prefix) && name.find('/', prefix.size()) == std::string::npos;
        if (inFolder && name.ends_with(ending)) names.push_back(name);
    }
    std::sort(names.begin(), names.end());
    return names;
}

std::vector<FileSystem::Copy> FileSystem::copiesOf(std::string_view name) const {
    std::vector<Copy> copies;
    const auto lookIn = [&](Path path, int rank) {
        for (const Path& part : Path(canonicalName(name))) {
            const std::vector<Path> children = childrenNamed(path, part.native());
            if (children.empty()) return;
            path = children.front();
        }
        if (std::error_code ignored; is_regular_file(path, ignored))
            copies.push_back({fs::absolute(path), rank});
    };
    if (std::ranges::count(folders_, writableFolder_) == 0) lookIn(writableFolder_, 0);
    for (size_t folder = 0; folder < folders_.size(); ++folder) lookIn(folders_[folder], ranks_[folder]);
    return copies;
}

Path FileSystem::serverLibrary() const {
    return chooseServerLibrary(*this).path.value();
}

std::optional<Path> FileSystem::clientLibrary() const {
    return chooseClientLibrary(*this).path;
}

}  // namespace fl::goldsrc
