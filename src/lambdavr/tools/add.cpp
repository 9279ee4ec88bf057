#include "lambdavr/tools/add.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/file_system.h"
#include "goldsrc/files/library_file.h"
#include "goldsrc/formats/bsp.h"
#include "lambdavr/tools/archive.h"

namespace fl::tools {
namespace {

constexpr std::array kLibraryFolders{"dlls/", "cl_dlls/"};
constexpr std::array kContentFolders{"maps/", "models/", "sprites/", "sound/", "gfx/", "media/", "events/"};

constexpr size_t kMaxGames = 256;

// Hidden folders, and how lambdavr's own names in the home folder start: a game in their place would stop it.
constexpr std::array kNotGames{".", "lambdavr.log", "settings.cfg", "vr-diag.ini", "vr-dumps"};

std::string firstPart(const std::string& name) {
    return name.substr(0, name.find('/'));
}

// A weapon profile can also name a command to run.
bool isPlayersOwn(const std::string& nameInGame) {
    const std::string first = firstPart(nameInGame);
    return first == "saves" || first.starts_with("vr-weapons.ini");
}

bool isCode(const std::string& name, ByteSpan contents) {
    return name.ends_with(".so") || name.ends_with(".dll") ||
           asText(contents).starts_with(goldsrc::kElfMagic);
}

// What comes before the first folder of that name, with its slash.
std::optional<std::string> before(const std::string& name, std::string_view folder) {
    const size_t at = ("/" + name).find("/" + std::string(folder));
    return at == std::string::npos ? std::nullopt : std::optional(name.substr(0, at));
}

// Archives wrap a game's folder in any number of others, or in none. This finds where each game's begins.
class Layout {
public:
    Layout(const Addition& addition, const std::vector<std::string>& names)
        : game_(goldsrc::canonicalName(addition.game)) {
        for (const std::string& name : names) {
            if (Path(name).filename() == "liblist.gam")
                addGame(before(name, "liblist.gam").value_or(""), addition.file.stem());
            for (const char* folder : kLibraryFolders) {
                if (const auto root = before(name, folder); root && !root->empty()) addGame(*root, {});
            }
        }
        if (!roots_.empty()) return;

        for (const std::string& name : names) {
            for (const char* folder : kContentFolders) {
                if (const auto root = before(name, folder)) addContent(*root, addition.home);
            }
            for (const char* folder : kLibraryFolders) {
                if (name.starts_with(folder)) roots_.emplace("", game_);
            }
        }
        loose_ = roots_.empty() &&
                 std::ranges::any_of(names, [](const auto& name) { return name.ends_with(".bsp"); });
    }

    struct Place {
        std::string game;
        std::string name;  // In the game's folder.
    };

    // Nothing for what belongs to no game.
    std::optional<Place> placeOf(const std::string& name) const {
        if (name.starts_with("__macosx/") || name.ends_with(".exe")) return std::nullopt;
        const std::string file = name.substr(name.rfind('/') + 1);
        if (loose_) return Place{game_, file.ends_with(".wad") ? file : "maps/" + file};

        // The outermost root wins.
        size_t length = 0;
        do {
            if (const auto root = roots_.find(name.substr(0, length)); root != roots_.end())
                return Place{root->second, name.substr(length)};
            length = name.find('/', length) + 1;
        } while (length != 0);
        return std::nullopt;
    }

private:
    static std::string lastFolder(const std::string& root) { return Path(root).parent_path().filename(); }

    void addGame(const std::string& root, const std::string& otherwise) {
        if (root.starts_with("__macosx/")) return;
        roots_.emplace(root, root.empty() ? goldsrc::canonicalName(otherwise) : lastFolder(root));
    }

    // The folder round a map pack is usually its title, and only sometimes a game.
    void addContent(const std::string& root, const Path& home) {
        constexpr std::array kValvesGames{"valve", "gearbox", "bshift"};
        const std::string folder = lastFolder(root);
        const bool isGame = std::ranges::count(kValvesGames, folder) > 0 || folder.ends_with("_addon") ||
                            folder.ends_with("_hd") ||
                            (!folder.empty() && exists(home / folder / "liblist.gam"));
        roots_.emplace(root, isGame ? folder : game_);
    }

    std::string game_;
    std::map<std::string, std::string> roots_;  // To the game's name.
    bool loose_ = false;                        // Maps and their WADs, in no folder that a game has.
};

void readEach(const Path& file, const VisitFile& visit) {
    const std::string name = goldsrc::canonicalName(file.filename().native());
    if (!name.ends_with(".bsp")) return readArchive(file, visit);
    const Bytes map = readFile(file, goldsrc::kMaxFileBytes);
    goldsrc::parseBsp(map, file.string());
    visit(name, map);
}

// In the spelling that it has already. A second folder would become the written one, and hide the saves.
Path folderOf(const std::string& game, const Addition& addition) {
    for (const Path& path : entriesOf(addition.home)) {
        if (equalsIgnoringCase(path.filename().native(), game)) return path;
    }
    return addition.home / game;
}

void checkGameName(const std::string& game, const Addition& addition) {
    const auto startsIt = [&](const char* start) { return game.starts_with(start); };
    if (game.empty() || game != firstPart(game) || std::ranges::any_of(kNotGames, startsIt) ||
        is_regular_file(addition.home / game))
        fail("{} is refused: \"{}\" cannot be the name of a game's folder", addition.file.string(), game);
}

}  // namespace

void add(const Addition& addition) {
    std::vector<std::string> names;
    std::set<std::string> code;
    readEach(addition.file, [&](const std::string& name, ByteSpan contents) {
        names.push_back(name);
        if (isCode(name, contents)) code.insert(name);
    });

    const Layout layout(addition, names);
    std::map<std::string, Layout::Place> places;  // By the name in the archive.
    std::map<std::string, int> games;             // To the number of files.
    std::set<std::string> leftOut;
    for (const std::string& name : names) {
        const std::optional<Layout::Place> place = layout.placeOf(name);
        if (place && isPlayersOwn(place->name)) {
            leftOut.insert(firstPart(place->name));
        } else if (place && places.emplace(name, *place).second) {
            ++games[place->game];
        }
    }
    if (games.empty()) fail("{} holds no game library, mod or map", addition.file.string());
    if (games.size() > kMaxGames)
        fail("{} has more games than the limit of {}", addition.file.string(), kMaxGames);
    std::map<std::string, Path> folders;
    for (const auto& [game, count] : games) {
        checkGameName(game, addition);
        folders[game] = folderOf(game, addition);
    }
    std::erase_if(code, [&](const std::string& name) { return !places.contains(name); });
    if (!code.empty() && !addition.trusts({code.begin(), code.end()}))
        fail("nothing is installed: native code needs your consent, or --yes");

    readEach(addition.file, [&](const std::string& name, ByteSpan contents) {
        const auto place = places.find(name);
        if (place == places.end()) return;
        if (isCode(name, contents) && !code.contains(name))
            fail("{} has changed while it was being installed: add it again", addition.file.string());
        writeFile(folders[place->second.game] / place->second.name, contents);
    });
    for (const auto& [game, count] : games)
        logInfo("Installed into {}. Files: {}", folders[game].string(), count);
    for (const std::string& name : leftOut) logInfo("Left out, as only you may put it there: {}", name);
}

}  // namespace fl::tools
