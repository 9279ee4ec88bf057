#include "tools/add.h"

#include <algorithm>
#include <map>

#include "base/error.h"
#include "base/log.h"
#include "goldsrc/bsp.h"
#include "goldsrc/file_system.h"
#include "goldsrc/library_file.h"
#include "tools/archive.h"

namespace fl::tools {
namespace {

constexpr std::array kLibraryFolders{"dlls/", "cl_dlls/"};
constexpr std::array kContentFolders{"maps/", "models/", "sprites/", "sound/", "gfx/", "media/", "events/"};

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

    // Below the home folder. Empty for what belongs to no game, or must not replace the player's own.
    std::string placeOf(const std::string& name) const {
        const std::string file = Path(name).filename();
        if (name.starts_with("__macosx/") || file.ends_with(".exe")) return {};
        if (loose_) return file.ends_with(".wad") ? game_ + "/" + file : game_ + "/maps/" + file;

        // A folder sorts before those within it, so the outermost wins.
        for (const auto& [root, game] : roots_) {
            if (!name.starts_with(root)) continue;
            const std::string within = name.substr(root.size());
            return within.starts_with("saves/") ? "" : fl::format("{}/{}", game, within);
        }
        return {};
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

}  // namespace

void add(const Addition& addition) {
    std::vector<std::string> names;
    std::vector<std::string> code;
    readEach(addition.file, [&](const std::string& name, ByteSpan contents) {
        names.push_back(name);
        if (name.ends_with(".so") || asText(contents).starts_with(goldsrc::kElfMagic)) code.push_back(name);
    });

    const Layout layout(addition, names);
    std::map<std::string, int> games;  // To the number of files.
    for (const std::string& name : names) {
        if (const std::string place = layout.placeOf(name); !place.empty())
            ++games[place.substr(0, place.find('/'))];
    }
    if (games.empty()) fail("{} holds no game library, mod or map", addition.file.string());
    for (const auto& [game, count] : games) {
        if (game.empty() || game == "vr-dumps" || is_regular_file(addition.home / game))
            fail("{} is refused: \"{}\" cannot be the name of a game's folder", addition.file.string(), game);
    }
    std::erase_if(code, [&](const std::string& name) { return layout.placeOf(name).empty(); });
    if (!code.empty() && !addition.trusts(code))
        fail("nothing is installed: native code needs your consent, or --yes");

    readEach(addition.file, [&](const std::string& name, ByteSpan contents) {
        if (const std::string place = layout.placeOf(name); !place.empty())
            writeFile(addition.home / place, contents);
    });
    for (const auto& [game, count] : games)
        logInfo("Installed into {}. Files: {}", (addition.home / game).string(), count);
}

}  // namespace fl::tools
