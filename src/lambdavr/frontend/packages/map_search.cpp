#include "lambdavr/frontend/packages/map_search.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/frontend/packages/games.h"

namespace fl::packages {

std::vector<Package> packsFor(const goldsrc::FileSystem& files) {
    const goldsrc::GameInfo& game = files.game();
    std::vector<Package> packs = packagesIn(Places(files.sources().home).packs);
    const bool hasHalfLife = holdsHalfLife(files.sources().data);
    std::erase_if(packs, [&](const Package& pack) {
        return pack.game != game.folder && pack.game != game.fallbackFolder &&
               !(hasHalfLife && pack.game == goldsrc::kHalfLife);
    });
    std::ranges::sort(packs, std::greater(), [&](const Package& pack) {
        return std::tuple(pack.game == game.folder, pack.version, std::string_view(pack.name));
    });
    return packs;
}

FoundMap findMap(const goldsrc::FileSystem& files, std::string_view name) {
    const Path home = files.sources().home;
    const size_t colon = name.find(':');
    FoundMap found{std::string(name.substr(colon + 1))};
    if (name.empty() || colon == 0) return found;
    if (colon != std::string_view::npos) {
        found.pack = findPack(home, toLower(name.substr(0, colon)));
        if (!found.pack)
            fail("there is no map pack {}: \"lambdavr list\" has the names", name.substr(0, colon));
        return found;
    }

    std::string map = goldsrc::canonicalName(name);
    if (map.ends_with(".bsp")) map.resize(map.size() - 4);
    using Copy = goldsrc::FileSystem::Copy;
    const std::vector<Copy> copies = files.copiesOf(fl::format("maps/{}.bsp", map));
    const auto isPacks = [](const Copy& copy) { return copy.rank == goldsrc::FileSystem::kPackRank; };
    // A map in the player's folder gives way, as a pack that has it too is its update.
    if (std::ranges::any_of(copies, [&](const Copy& copy) { return !isPacks(copy) && !copy.inHome; }))
        return found;
    if (std::ranges::any_of(copies, isPacks))
        found.pack = findPack(home, Path(files.sources().pack->folder).filename().native());
    if (found.pack) return found;
    for (Package& pack : packsFor(files)) {
        if (std::ranges::count(pack.maps, map) != 0 && (copies.empty() || pack.overHome))
            return {found.name, std::move(pack)};
    }
    return found;
}

}  // namespace fl::packages
