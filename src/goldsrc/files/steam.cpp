#include "goldsrc/files/steam.h"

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

std::vector<Path> librariesOf(const Path& steam) {
    std::vector<Path> libraries{steam};
    const Path list = steam / "steamapps/libraryfolders.vdf";
    if (std::error_code ignored; !exists(list, ignored)) return libraries;
    try {
        const Bytes text = readFile(list, kMaxTextBytes);
        Tokens tokens(checkedText(text, list.native()));
        // Old lists number the folders and new ones call each "path". In both, only folders start with a
        // slash.
        while (const auto token = tokens.next()) {
            if (token->text.starts_with('/')) libraries.emplace_back(token->text);
        }
    } catch (const Error& error) {
        logWarning("{}", error.what());
    }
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

}  // namespace fl::goldsrc
