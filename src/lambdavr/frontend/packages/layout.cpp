#include "lambdavr/frontend/packages/layout.h"

#include <algorithm>

#include "core/base/error.h"
#include "goldsrc/files/file_system.h"
#include "goldsrc/files/languages.h"
#include "goldsrc/files/pak.h"
#include "lambdavr/frontend/packages/games.h"

namespace fl::packages {
namespace {

using Words = std::initializer_list<std::string_view>;

bool isAny(std::string_view text, Words words) {
    return std::ranges::count(words, text) != 0;
}

bool endsInAny(std::string_view text, Words endings) {
    return std::ranges::any_of(endings, [&](std::string_view ending) { return text.ends_with(ending); });
}

// "a/b/" and "c" for "a/b/c".
std::pair<std::string_view, std::string_view> folderAndFile(std::string_view name) {
    const size_t start = name.rfind('/') + 1;
    return {name.substr(0, start), name.substr(start)};
}

// The same for a folder: "a/" and "b" for "a/b/".
std::pair<std::string_view, std::string_view> parentAndName(std::string_view folder) {
    return folderAndFile(folder.substr(0, folder.size() - 1));
}

bool isContentFolder(std::string_view name) {
    return isAny(name, {"maps", "models", "sprites", "sound", "gfx", "media", "events", "resource", "scripts",
                        "overviews", "particles", "captionmod", "dlls", "cl_dlls"});
}

bool isLibrary(std::string_view name) {
    return endsInAny(name, {".dll", ".so"}) &&
           isAny(parentAndName(folderAndFile(name).first).second, {"dlls", "cl_dlls"});
}

bool isOfNoUse(std::string_view name) {
    const std::string_view file = folderAndFile(name).second;
    return name.starts_with("__macosx/") || file.starts_with("._") || file.ends_with(".exe") ||
           isAny(file, {".ds_store", "thumbs.db", "desktop.ini"});
}

// Only the player's own folder is searched for these.
bool isPlayersOwn(std::string_view nameInGame) {
    const std::string_view first = nameInGame.substr(0, nameInGame.find('/'));
    return isAny(first, {"saves", "kept-maps"}) || first.starts_with("vr-weapons.ini");
}

// For a file that lies in none of a game's folders. Pictures, sounds and configs could be anybody's, unless
// they come with a map.
std::optional<std::string_view> usualFolderOf(std::string_view file, bool withMap) {
    if (endsInAny(file, {".wad", ".pak"}) || file == "titles.txt") return "";
    if (file.ends_with(".bsp")) return "maps/";
    if (file.ends_with(".mdl")) return "models/";
    if (file.ends_with(".spr")) return "sprites/";
    if (isAny(file, {"sentences.txt", "materials.txt", "captions.txt", "captions_profiles.txt"}))
        return "sound/";
    if (file.starts_with("dictionary") && endsInAny(file, {".csv", ".txt"})) return "captionmod/";
    if (!withMap) return std::nullopt;
    if (endsInAny(file, {".res", "_load.cfg", "_unload.cfg"})) return "maps/";
    if (file.ends_with(".nod")) return goldsrc::FileSystem::kGraphFolder;
    if (endsInAny(file, {".cfg", ".rc"})) return "";
    if (file.ends_with(".wav")) return "sound/";
    if (file.ends_with(".mp3")) return "media/";
    if (endsInAny(file, {".tga", ".bmp"}) &&
        endsInAny(file.substr(0, file.size() - 4), {"up", "dn", "lf", "rt", "ft", "bk"}))
        return "gfx/env/";
    return std::nullopt;
}

class Sorter {
public:
    struct Place {
        std::string folder;  // The game's, or one that lies over that.
        std::string name;
        bool isNamed = false;
    };

    Sorter(const std::vector<UnpackedFile>& files, LayoutHints hints) : hints_(std::move(hints)) {
        for (const UnpackedFile& file : files) {
            const auto [folder, name] = folderAndFile(file.name);
            if (name == "liblist.gam" && !rootOf(file.name)) addRoot(folder);
            hasMap_ |= name.ends_with(".bsp");
        }
        hasListedGame_ = !roots_.empty();
        for (const UnpackedFile& file : files) {
            const std::string_view root = parentAndName(folderAndFile(file.name).first).first;
            if (!hasListedGame_ && isLibrary(file.name) && !root.empty() && !rootOf(file.name)) addRoot(root);
        }
        std::set<std::string> mods;
        for (const auto& [root, folder] : roots_) mods.emplace(gameOf(folder));
        std::erase_if(mods, isValves);
        if (hasListedGame_ && mods.size() == 1) onlyMod_ = *mods.begin();
    }

    std::string_view gameOf(std::string_view folder) const {
        const std::string_view game = goldsrc::gameOfFolder(folder);
        return isValves(game) || hints_.games.contains(game) ? game : folder;
    }

    // What a mod brings for Half-Life's folder goes into its own, and so changes no other game.
    bool takeIntoMod(Place& place) const {
        if (onlyMod_.empty() || gameOf(place.folder) != goldsrc::kHalfLife) return false;
        place.folder.replace(0, goldsrc::kHalfLife.size(), onlyMod_);
        return true;
    }

    // Nothing for what belongs to no game.
    std::optional<Place> placeOf(std::string_view name) const {
        if (const auto* root = rootOf(name))
            return Place{root->second, std::string(name.substr(root->first.size())), !root->first.empty()};

        Place place{hints_.usualGame};
        std::string_view inGame;
        std::string_view rest = name;
        for (; rest.find('/') != std::string_view::npos && !startsContent(rest); rest = afterFolder(rest)) {
            if (!isGameFolder(firstFolder(rest))) continue;
            place = {std::string(firstFolder(rest)), {}, true};
            inGame = afterFolder(rest);
        }
        const std::string_view file = folderAndFile(name).second;
        if (hasListedGame_ && !place.isNamed) {  // Beside a mod lie its manual, sources and extras.
            if (onlyMod_.empty() || !file.ends_with(".wad")) return std::nullopt;
            place.folder = goldsrc::kHalfLife;
        }
        if (startsContent(rest) && !file.ends_with(".wad")) {
            place.name = rest;
        } else if (const std::optional<std::string_view> folder = usualFolderOf(file, hasMap_)) {
            place.name = fl::format("{}{}", *folder, file);
        } else {
            place.name = inGame;
        }
        return place.name.empty() ? std::nullopt : std::optional(place);
    }

private:
    using Roots = std::map<std::string, std::string, std::less<>>;

    static std::string_view firstFolder(std::string_view name) { return name.substr(0, name.find('/')); }
    static std::string_view afterFolder(std::string_view name) { return name.substr(name.find('/') + 1); }

    bool isGameFolder(std::string_view folder) const {
        return isValves(gameOf(folder)) || hints_.games.contains(gameOf(folder));
    }

    // "Maps" is also what people call the folder round a pack.
    bool startsContent(std::string_view name) const {
        if (name.find('/') == std::string_view::npos || !isContentFolder(firstFolder(name))) return false;
        if (firstFolder(name) != "maps") return true;
        for (name = afterFolder(name); name.find('/') != std::string_view::npos; name = afterFolder(name))
            if (isContentFolder(firstFolder(name))) return false;
        return true;
    }

    void addRoot(std::string_view root) {
        const std::string folder(root.empty() ? hints_.archiveName : parentAndName(root).second);
        roots_.emplace(root, folder);
        hints_.games.insert(folder);
    }

    // The outermost.
    const Roots::value_type* rootOf(std::string_view name) const {
        size_t length = 0;
        do {
            if (const auto root = roots_.find(name.substr(0, length)); root != roots_.end()) return &*root;
            length = name.find('/', length) + 1;
        } while (length != 0);
        return nullptr;
    }

    LayoutHints hints_;
    Roots roots_;  // The folders that are a game's, to its name.
    bool hasListedGame_ = false;
    bool hasMap_ = false;
    std::string onlyMod_;
};

bool isCaptionModFile(std::string_view name) {
    const auto [folder, file] = folderAndFile(name);
    return parentAndName(folder).second == "captionmod" &&
           (file.starts_with("dictionary") || file == "captionscheme.res");
}

// CaptionMod comes with programs of its own, and has Half-Life's speech in its folder for Sven Co-op.
void keepOnlyCaptions(std::vector<UnpackedFile>& files, const LayoutHints& hints,
                      std::vector<std::string>& leftOut) {
    std::vector<UnpackedFile> captions;
    for (UnpackedFile& file : files) {
        const auto [folder, name] = folderAndFile(file.name);
        std::string_view game = parentAndName(parentAndName(folder).first).second;
        if (game == "svencoop") game = goldsrc::kHalfLife;
        if (isCaptionModFile(file.name) && (isValves(game) || hints.games.contains(game))) {
            captions.push_back({fl::format("{}/captionmod/{}", game, name), file.path, file.bytes});
        } else {
            leftOut.push_back(std::move(file.name));
        }
    }
    files = std::move(captions);
}

}  // namespace

const UnpackedFile* Part::liblist() const {
    const auto found = files.find("/liblist.gam");
    return found != files.end() ? &found->second : nullptr;
}

bool Part::hasCode() const {
    return std::ranges::any_of(files, [](const auto& file) { return isLibrary(file.first); });
}

std::set<std::string> Part::maps() const {
    std::set<std::string> maps;
    const auto note = [&](std::string_view name) {
        if (name.starts_with("maps/") && name.ends_with(".bsp"))
            maps.emplace(name.substr(5, name.size() - 9));
    };
    for (const auto& [place, file] : files) {
        if (!place.starts_with('/') && !place.starts_with("_addon/")) continue;
        const std::string name = place.substr(place.find('/') + 1);
        note(name);
        if (!name.ends_with(".pak") || name.find('/') != std::string::npos) continue;
        try {
            for (const goldsrc::PakEntry& entry : goldsrc::readPakDirectory(file.path))
                note(goldsrc::canonicalName(entry.name));
        } catch (const Error&) {
            continue;  // The game does without it, and says so.
        }
    }
    return maps;
}

Layout layOut(std::vector<UnpackedFile> files, LayoutHints hints) {
    Layout layout;
    std::erase_if(files, [&](const UnpackedFile& file) {
        if (isOfNoUse(file.name)) layout.leftOut.push_back(file.name);
        return isOfNoUse(file.name);
    });
    const auto isSvenCoops = [](const UnpackedFile& file) {
        return isCaptionModFile(file.name) && file.name.find("svencoop/captionmod/") != std::string::npos;
    };
    if (std::ranges::any_of(files, isSvenCoops)) keepOnlyCaptions(files, hints, layout.leftOut);

    // Of two for one place, the one that lies less deep is taken: the other is an extra or a backup.
    std::ranges::sort(files, {}, [](const UnpackedFile& file) {
        return std::tuple(std::ranges::count(file.name, '/'), std::string_view(file.name),
                          std::string_view(file.path.native()));
    });

    const Sorter sorter(files, std::move(hints));
    for (const bool takenIntoMod : {false, true}) {
        for (const UnpackedFile& file : files) {
            std::optional<Sorter::Place> place = sorter.placeOf(file.name);
            if ((place && sorter.takeIntoMod(*place)) != takenIntoMod) continue;
            if (place && !isPlayersOwn(place->name)) {
                const std::string game(sorter.gameOf(place->folder));
                Part& part = layout.parts[game];
                part.isNamed |= place->isNamed;
                if (part.files.emplace(place->folder.substr(game.size()) + '/' + place->name, file).second)
                    continue;
            }
            layout.leftOut.push_back(file.name);
        }
    }
    return layout;
}

}  // namespace fl::packages
