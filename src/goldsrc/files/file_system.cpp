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

std::string prefixOf(std::string_view folder) {
    const std::string name = canonicalName(folder);
    return name.empty() ? name : name + '/';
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

std::vector<Path> childrenNamed(const Path& folder, std::string_view name) {
    std::vector<Path> children;
    for (const fs::directory_entry& entry : entriesOf(folder)) {
        if (equalsIgnoringCase(entry.path().filename().native(), name)) children.push_back(entry.path());
    }
    return children;
}

FileSystem::FileSystem(const Path& data, const Path& home, std::string_view game)
    : FileSystem(Sources{data, home, std::string(game)}) {}

FileSystem::FileSystem(Sources sources) : sources_(std::move(sources)) {
    const std::string folder = canonicalName(sources_.game);
    if (folder.empty() || folder.find('/') != std::string::npos)
        fail("\"{}\" is not a game: give the name of a folder in {}, such as valve", sources_.game,
             sources_.data);
    const std::vector<Path> inHome = childrenNamed(sources_.home, folder);
    writableFolder_ = scratchFolder_ = inHome.empty() ? Path(sources_.home) / folder : inHome.front();

    mountGame(folder, 0);
    if (folders_.empty())
        fail("there is no game folder {} in {}: give the folder that holds it with --data", folder,
             sources_.data);
    // Before any other game is mounted: theirs must not stand in for this one's.
    const Bytes liblist = readIfPresent("liblist.gam").value_or(Bytes());
    game_ = parseGameInfo(folder, decodeFile(liblist, folder + "/liblist.gam", language()));
    if (!game_.fallbackFolder.empty()) mountGame(game_.fallbackFolder, 1);
    mountGame(std::string(kHalfLife), 2);
    if (sources_.pack) mountPack(*sources_.pack);
}

// The most important source comes first.
void FileSystem::mountGame(const std::string& game, int rank) {
    const auto mountPackages = [&](bool overHome) {
        for (const Sources::Package& package : sources_.packages)
            if (package.overHome == overHome) mountFolders(package.folder, game, rank, index_);
    };
    mountPackages(true);
    if (std::error_code ignored; rank == 0 && is_directory(writableFolder_, ignored))
        mount(writableFolder_, rank, index_);
    mountFolders(sources_.home, game, rank, index_);
    mountPackages(false);
    mountFolders(sources_.data, game, rank, index_);
}

// Over all but the player's own files.
void FileSystem::mountPack(const Sources::Package& pack) {
    Index packs;
    for (const std::string& game : {game_.folder, game_.fallbackFolder, std::string(kHalfLife)})
        if (!game.empty()) mountFolders(pack.folder, game, kPackRank, packs);
    for (const auto& [name, copies] : packs) {
        std::vector<Copy>& all = index_[name];
        const bool yields = !pack.overHome && !all.empty() && all.front().inHome;
        all.insert(all.begin() + (yields ? 1 : 0), copies.begin(), copies.end());
    }
    scratchFolder_ = Path(pack.folder) / game_.folder;
}

void FileSystem::mountFolders(const Path& root, const std::string& game, int rank, Index& index) {
    std::vector<std::string> names{game + "_addon"};
    if (!sources_.language.empty()) names.push_back(game + '_' + sources_.language);
    if (sources_.hdModels) names.push_back(game + "_hd");
    names.push_back(game);

    const std::vector<fs::directory_entry> entries = entriesOf(root);
    for (const std::string& name : names)
        for (const Path& path : entries)
            if (equalsIgnoringCase(path.filename().native(), name)) mount(path, rank, index);
}

void FileSystem::mount(const Path& folder, int rank, Index& index) {
    if (std::ranges::count(folders_, folder) != 0) return;
    folders_.push_back(folder);
    const bool inHome = folder == writableFolder_;

    std::vector<std::pair<std::string, Path>> paks;
    Walk walk;
    forEachFile(folder, "", walk, [&](const std::string& name, const Path& path) {
        index[name].push_back({path, rank, inHome});
        if (name.ends_with(".pak") && name.find('/') == std::string::npos) paks.emplace_back(name, path);
    });
    // pak10 overrides pak9, which overrides pak0.
    std::sort(paks.begin(), paks.end(), [](const auto& a, const auto& b) {
        return ::strverscmp(a.first.c_str(), b.first.c_str()) > 0;
    });
    size_t files = index.size();
    for (const auto& [pakName, path] : paks) {
        try {
            const std::vector<PakEntry> entries = readPakDirectory(path);
            if (files + entries.size() > kMaxFilesWithPaks)
                fail("{} would take the game over the limit of {} files", path.string(), kMaxFilesWithPaks);
            files += entries.size();
            for (const PakEntry& entry : entries) {
                if (std::string name = canonicalName(entry.name); !name.empty())
                    index[std::move(name)].push_back({path, rank, inHome, true, entry.offset, entry.size});
            }
        } catch (const Error& error) {
            logWarning("{}", error.what());
        }
    }
}

std::vector<FileSystem::Copy> FileSystem::copiesOf(std::string_view name) const {
    const std::string contained = containedName(name);
    if (contained.empty()) return {};
    const std::string canonical = toLower(contained);
    const auto found = index_.find(canonical);
    std::vector<Copy> copies = found != index_.end() ? found->second : std::vector<Copy>();

    // Game libraries write their node graphs behind our back.
    const bool isGraph = canonical.starts_with(kGraphFolder);
    if (!isGraph && !copies.empty()) return copies;
    const bool inPack = isGraph && sources_.pack;
    Path written = (isGraph ? scratchFolder_ : writableFolder_) / contained;
    if (std::error_code ignored; is_regular_file(written, ignored))
        copies.insert(copies.begin(), {std::move(written), inPack ? kPackRank : 0, !inPack});
    return copies;
}

std::optional<FileSystem::Copy> FileSystem::find(std::string_view name) const {
    std::vector<Copy> copies = copiesOf(name);
    return copies.empty() ? std::nullopt : std::optional(std::move(copies.front()));
}

Bytes FileSystem::Copy::read() const {
    return packed ? readPakBytes(path, offset, size) : readFile(path, kMaxFileBytes);
}

std::optional<Bytes> FileSystem::readIfPresent(std::string_view name) const {
    const std::optional<Copy> copy = find(name);
    return copy ? std::optional(copy->read()) : std::nullopt;
}

Bytes FileSystem::readPart(std::string_view name, uint32_t offset, uint32_t size) const {
    const std::optional<Copy> copy = find(name);
    if (!copy || uint64_t{offset} + size > (copy->packed ? copy->size : kMaxFileBytes))
        fail("{} is missing or cut short", name);
    return readPakBytes(copy->path, copy->offset + offset, size);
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

std::vector<std::string> FileSystem::listBelow(std::string_view folder, std::string_view suffix) const {
    const std::string prefix = prefixOf(folder);
    const std::string ending = toLower(suffix);
    std::vector<std::string> names;
    for (const auto& [name, copies] : index_)
        if (name.starts_with(prefix) && name.ends_with(ending)) names.push_back(name);
    std::sort(names.begin(), names.end());
    return names;
}

std::vector<std::string> FileSystem::list(std::string_view folder, std::string_view suffix) const {
    std::vector<std::string> names = listBelow(folder, suffix);
    std::erase_if(names, [start = prefixOf(folder).size()](const std::string& name) {
        return name.find('/', start) != std::string::npos;
    });
    return names;
}

Path FileSystem::serverLibrary() const {
    return chooseServerLibrary(*this).path.value();
}

std::optional<Path> FileSystem::clientLibrary() const {
    return chooseClientLibrary(*this).path;
}

}  // namespace fl::goldsrc
