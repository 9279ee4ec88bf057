#include "goldsrc/files/steam.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/text_file.h"
#include "goldsrc/files/tokens.h"

namespace fl::goldsrc {
namespace {

constexpr const char* kSteamFolders[] = {
    ".steam/steam",
    ".local/share/Steam",
    ".var/app/com.valvesoftware.Steam/.local/share/Steam",
    ".var/app/com.valvesoftware.Steam/data/Steam",
    "snap/steam/common/.local/share/Steam",
};

// Of one of Steam's lists of keys and values. None if it is missing.
std::vector<std::string> wordsIn(const Path& list) {
    std::vector<std::string> words;
    if (std::error_code ignored; !exists(list, ignored)) return words;
    try {
        const Bytes text = readFile(list, kMaxTextBytes);
        Tokens tokens(checkedText(text, list.native()));
        while (const auto token = tokens.next()) words.emplace_back(token->text);
    } catch (const Error& error) {
        logWarning("{}", error.what());
    }
    return words;
}

// Old lists number the folders and new ones call each "path". In both, only folders start with a slash.
std::vector<Path> librariesOf(const Path& steam) {
    std::vector<Path> libraries{steam};
    for (const std::string& word : wordsIn(steam / "steamapps/libraryfolders.vdf"))
        if (word.starts_with('/')) libraries.emplace_back(word);
    return libraries;
}

}  // namespace

std::optional<Path> findSteamHalfLife(const Path& userHome) {
    for (const char* steam : kSteamFolders) {
        for (const Path& library : librariesOf(userHome / steam)) {
            Path folder = library / "steamapps/common/Half-Life";
            // Uninstalling leaves the folders, with the player's saves in them.
            if (std::error_code ignored; exists(folder / "valve/liblist.gam", ignored)) return folder;
        }
    }
    return std::nullopt;
}

std::string steamLanguageOf(const Path& halfLife) {
    const std::vector<std::string> words = wordsIn(halfLife / "../../appmanifest_70.acf");
    const auto key = std::ranges::find(words, "language");
    return words.end() - key >= 2 ? key[1] : "";
}

}  // namespace fl::goldsrc
