// Removing a package, or a game that lies in the player's folder.
#include <algorithm>

#include "core/base/error.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/packages/changes.h"
#include "lambdavr/frontend/packages/plan.h"
#include "lambdavr/frontend/packages/workspace.h"
#include "lambdavr/link/saves/kept_map.h"
#include "lambdavr/link/saves/weapon_profiles.h"

namespace fl::packages {
namespace {

// Its liblist.gam, if the player's folder is itself a copy of the game.
std::optional<Path> copyOf(const std::string& game, const Path& home) {
    const std::vector<Path> lists = goldsrc::childrenNamed(playersFolderOf(home, game), "liblist.gam");
    return lists.empty() || is_symlink(lists.front()) ? std::nullopt : std::optional(lists.front());
}

// The game is gone with the first file.
void removeCopy(const Path& liblist, const Path& work) {
    const Path folder = liblist.parent_path();
    Workspace::move(liblist, work / "copy" / liblist.filename());
    for (const Path& entry : entriesOf(folder)) {
        const std::string name = toLower(entry.filename().native());
        if (name != "saves" && name != saves::kKeptMapsFolder && name != saves::kWeaponProfileFile)
            Workspace::move(entry, work / "copy" / entry.filename());
    }
}

}  // namespace

std::vector<std::string> remove(const Path& home, std::string_view name, const Consent& agrees) {
    Workspace workspace(home);
    const Places& places = workspace.places();
    const std::vector<Package> packages = installedPackages(home);
    const std::string wanted = toLower(name);
    auto package = std::ranges::find(packages, wanted, &Package::name);
    if (package == packages.end()) {
        package = std::ranges::find_if(packages, [&](const Package& one) {
            return one.kind == Package::Kind::Game && one.game == wanted;
        });
    }
    const bool found = package != packages.end();
    const bool isGame = !found || package->kind == Package::Kind::Game;
    const std::string game = found ? package->game : wanted;
    const bool isFolderName = goldsrc::canonicalName(game) == game && game.find('/') == std::string::npos;
    const std::optional<Path> copy =
        isGame && isFolderName && !game.empty() ? copyOf(game, home) : std::nullopt;
    if (!found && !copy) fail("nothing called {} has been added: \"lambdavr list\" has the names", name);

    if (copy) {
        const Path folder = copy->parent_path();
        if (is_symlink(folder))
            fail("{} is a link to a folder of yours: delete the link yourself", folder.string());
        const std::string stake =
            fl::format("All in {} but saves and grips will be deleted, with any file of your own there",
                       folder.string());
        if (!agrees(stake)) fail("nothing is removed without your consent, or --yes: {}", stake);
        removeCopy(*copy, places.work);
    }
    std::vector<std::string> sentences{
        fl::format("Removed {}. Saves are kept.", found ? package->title : game)};
    if (!found) return sentences;

    if (package->kind == Package::Kind::Pack && workspace.savesNeed(package->name)) {
        Workspace::move(package->folder, places.removedPacks / package->name);
        sentences.push_back(
            fl::format("Those made in it still load, so its {} stay on the disk until they are deleted.",
                       sizeInWords(package->bytes)));
    } else {
        Workspace::move(package->folder, places.work / "package");
    }
    const Path link = playersFolderOf(home, game) / "liblist.gam";
    if (std::error_code ignored; is_symlink(link, ignored) && !exists(link, ignored)) {
        std::filesystem::remove(link, ignored);
        std::filesystem::remove(link.parent_path(), ignored);  // Only if it is empty.
    }
    return sentences;
}

}  // namespace fl::packages
