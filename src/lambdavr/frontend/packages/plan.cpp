#include "lambdavr/frontend/packages/plan.h"

#include <algorithm>
#include <cctype>
#include <chrono>

#include "core/base/error.h"
#include "core/base/log_history.h"
#include "goldsrc/files/file_system.h"

namespace fl::packages {
namespace {

using Kind = Package::Kind;

constexpr size_t kMaxNameBytes = 32;  // It becomes part of a save's.

// Hidden folders, and how lambdavr's own names in the home folder start: a game in their place would stop it.
constexpr std::array kNotGames{".", "lambdavr.log", "settings.cfg", "vr-diag.ini", "vr-dumps"};

void checkGameName(const std::string& game, const Path& home) {
    const auto startsIt = [&](const char* start) { return game.starts_with(start); };
    if (game.empty() || game.find('/') != std::string::npos || std::ranges::any_of(kNotGames, startsIt) ||
        is_regular_file(home / game))
        fail("\"{}\" cannot be the name of a game's folder", game);
}

// `word` is in lower case.
bool isVersion(std::string_view word) {
    const size_t digit = std::min(word.find_first_of("0123456789"), word.size());
    const std::string_view letters = word.substr(0, digit);
    const std::string_view number = word.substr(digit);
    if (letters.empty()) return number.empty() || number.find_first_of(".)") != std::string_view::npos;
    if (letters == "v" || letters == "v.") return !number.empty();
    constexpr std::array kWords{"alpha", "beta", "rc", "final", "fixed", "full", "release", "main", "master"};
    return std::ranges::count(kWords, letters) != 0;
}

bool isSameButForVersion(std::string_view first, std::string_view second) {
    return equalsIgnoringCase(withoutVersion(first), withoutVersion(second));
}

// The game as it is installed, if it is.
class InstalledGame {
public:
    InstalledGame(const Path& data, const Path& home, const std::string& game) {
        try {
            const LogMute mute;
            files_.emplace(sourcesOf(data, home, game));
        } catch (const Error&) {
            return;
        }
    }

    bool exists() const { return owns("liblist.gam"); }
    bool ownsMap(std::string_view map) const { return owns(fl::format("maps/{}.bsp", map)); }
    std::string title() const { return files_ ? files_->game().title : ""; }

private:
    bool owns(std::string_view name) const {
        return files_ && std::ranges::count(files_->copiesOf(name), 0, &goldsrc::FileSystem::Copy::rank) != 0;
    }

    std::optional<goldsrc::FileSystem> files_;
};

Kind kindOf(const Part& part, const std::set<std::string>& maps, const goldsrc::GameInfo& game,
            const InstalledGame& installed) {
    const bool hasFirstMap = maps.contains(goldsrc::canonicalName(game.startMap));
    if (game.folder == goldsrc::kHalfLife) {
        // Old packs bring a liblist.gam, to start on their own first map.
        if (part.liblist() && part.hasCode() && hasFirstMap && !installed.exists()) return Kind::Game;
    } else if (part.liblist()) {
        // A patch would be a poor update, as it has only some of the files.
        return !hasFirstMap && installed.ownsMap(game.startMap) ? Kind::AddOn : Kind::Game;
    } else if (!isValves(game.folder) && part.isNamed && !maps.empty()) {
        if (!installed.exists() && part.hasCode()) return Kind::Game;
        if (std::ranges::any_of(maps, [&](const std::string& map) { return installed.ownsMap(map); }))
            return Kind::AddOn;
    }
    return maps.empty() ? Kind::AddOn : Kind::Pack;
}

// Whether the player's folder has this game or these maps or libraries, put there by hand or by an early
// release.
bool hasEarlierCopy(const Path& playersFolder, const Part& part) {
    const std::vector<Path> lists = goldsrc::childrenNamed(playersFolder, "liblist.gam");
    if (!lists.empty() && !is_symlink(lists.front())) return true;
    return std::ranges::any_of(part.files, [&](const auto& file) {
        const std::string& name = file.first;
        const bool tells = name.ends_with(".bsp") || name.ends_with(".so") || name.ends_with(".dll");
        std::error_code ignored;
        return tells && name.starts_with('/') && exists(playersFolder / name.substr(1), ignored);
    });
}

}  // namespace

std::string_view withoutVersion(std::string_view name) {
    size_t mark = 0;
    while ((mark = name.find_last_of(" -_(")) != std::string_view::npos && mark != 0 &&
           isVersion(toLower(name.substr(mark + 1))))
        name = name.substr(0, mark);
    return name;
}

Path playersFolderOf(const Path& home, const std::string& game) {
    const std::vector<Path> folders = goldsrc::childrenNamed(home, game);
    return folders.empty() ? home / game : folders.front();
}

Planner::Planner(Path data, Path home, std::string archiveName)
    : data_(std::move(data)),
      home_(std::move(home)),
      archiveName_(std::move(archiveName)),
      games_(gamesIn(home_)),
      packages_(installedPackages(home_)) {
    std::ranges::move(gamesIn(data_), std::back_inserter(games_));
    std::ranges::move(packagesIn(Places(home_).removedPacks), std::back_inserter(packages_));
}

std::set<std::string, std::less<>> Planner::games() const {
    std::set<std::string, std::less<>> folders;
    for (const FoundGame& game : games_) folders.insert(game.info.folder);
    for (const Package& package : packages_) folders.insert(package.game);
    return folders;
}

Plan Planner::planFor(const std::string& game, Part part) {
    const UnpackedFile* liblist = part.liblist();
    goldsrc::GameInfo info = liblist ? gameInfoAt(liblist->path, game) : goldsrc::parseGameInfo(game, "");
    if (const FoundGame* earlier = liblist ? earlierVersionOf(info, part.isNamed) : nullptr)
        info.folder = earlier->info.folder;
    checkGameName(info.folder, home_);
    const InstalledGame installed(data_, home_, info.folder);
    const std::set<std::string> maps = part.maps();

    Plan plan{.package = {.kind = kindOf(part, maps, info, installed), .game = info.folder}};
    Package& package = plan.package;
    package.title = package.kind == Kind::Game ? info.title : withoutVersion(archiveName_);
    if (package.kind == Kind::Pack) {
        package.maps = {maps.begin(), maps.end()};
        std::ranges::sort(package.maps, {}, [&](std::string_view map) {
            return std::pair(!liblist || !equalsIgnoringCase(map, info.startMap), map);
        });
    }
    if (package.kind != Kind::Game) part.files.erase("/liblist.gam");
    for (const auto& [name, file] : part.files) package.bytes += file.bytes;
    package.version = std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
    package.overHome = hasEarlierCopy(playersFolderOf(home_, package.game), part);
    plan.part = std::move(part);

    const Package* earlier = earlierVersionOf(plan);
    plan.isUpdate = earlier || (package.kind == Kind::Game && installed.exists());
    package.name =
        earlier ? earlier->name : freshName(package.kind == Kind::Game ? package.game : package.title);
    package.folder = (package.kind == Kind::Pack ? Places(home_).packs : Places(home_).mods) / package.name;
    packages_.push_back(package);

    if (package.kind == Kind::Game && installed.exists() &&
        !isSameButForVersion(installed.title(), info.title))
        plan.stake =
            fl::format("{} takes the place of {}, and gets its saves", info.title, installed.title());
    if (package.kind == Kind::AddOn && (plan.part.hasCode() || !maps.empty()) && !earlier)
        plan.stake =
            fl::format("{} changes the {} of {} itself, until you remove it", package.title,
                       maps.empty() ? "code" : "maps", installed.exists() ? installed.title() : package.game);
    return plan;
}

// Modders leave the SDK's title as it is, and give episodes the same one, so that alone says little.
const FoundGame* Planner::earlierVersionOf(const goldsrc::GameInfo& game, bool isNamed) const {
    const auto isSame = [&](const FoundGame& other) { return other.info.folder == game.folder; };
    const auto isAlike = [&](const FoundGame& other) {
        return !isValves(other.info.folder) &&
               (isSameButForVersion(other.info.folder, game.folder) ||
                (!isNamed && isSameButForVersion(other.info.title, game.title) &&
                 !equalsIgnoringCase(game.title, "Half-Life") &&
                 equalsIgnoringCase(other.info.startMap, game.startMap)));
    };
    auto found = std::ranges::find_if(games_, isSame);
    if (found == games_.end()) found = std::ranges::find_if(games_, isAlike);
    return found != games_.end() ? &*found : nullptr;
}

// Many archives are called "maps.zip", so the name alone says little.
const Package* Planner::earlierVersionOf(const Plan& plan) const {
    const Package& next = plan.package;
    const auto found = std::ranges::find_if(packages_, [&](const Package& other) {
        if (other.kind != next.kind || other.game != next.game) return false;
        if (next.kind == Kind::Game) return true;
        if (!equalsIgnoringCase(other.title, next.title)) return false;
        if (next.kind == Kind::Pack)
            return std::ranges::find_first_of(next.maps, other.maps) != next.maps.end();
        return std::ranges::any_of(plan.part.files, [&](const auto& file) {
            std::error_code ignored;
            return exists(other.folder / (other.game + file.first), ignored);
        });
    });
    return found != packages_.end() ? &*found : nullptr;
}

// Plain enough to type, and to be part of a file's name.
std::string Planner::freshName(std::string_view wish) const {
    std::string stem;
    for (const char letter : toLower(wish).substr(0, kMaxNameBytes)) {
        const bool isPlain =
            std::isalnum(static_cast<unsigned char>(letter)) || letter == '_' || letter == '.';
        if (isPlain || !stem.ends_with('-')) stem += isPlain ? letter : '-';
    }
    stem.erase(0, stem.find_first_not_of(".-"));
    if (stem.ends_with('-')) stem.pop_back();
    if (stem.empty()) stem = "added";
    std::string name = stem;
    for (int number = 2; std::ranges::count(packages_, name, &Package::name) != 0; ++number)
        name = fl::format("{}-{}", stem, number);
    return name;
}

}  // namespace fl::packages
