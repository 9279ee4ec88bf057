#include "lambdavr/frontend/storage/kept_maps.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/replacement.h"
#include "lambdavr/link/saves/kept_map.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::saves {
namespace {

using Clock = std::filesystem::file_time_type::clock;
using Originals = std::map<uint32_t, goldsrc::FileSystem::Copy>;  // By checksum.

// Finding out which are needed takes reading every save.
constexpr std::chrono::weeks kTimeBetweenChecks{1};

void keep(const Path& gameFolder, const Originals& originals) {
    for (const auto& [checksum, original] : originals) {
        const Path path = gameFolder / keptMapFile(checksum);
        if (std::error_code ignored; exists(path, ignored)) continue;
        if (const Bytes map = original.read(); checksumOf(map) == checksum) Replacement(path, map).commit();
    }
}

void dropUnneeded(const Path& gameFolder, const Path& savesFolder) {
    std::error_code ignored;
    const Clock::time_point now = Clock::now();
    const auto kept = entriesOf(gameFolder / kKeptMapsFolder);
    const auto isDue = [&](const Path& path) {
        return now - last_write_time(path, ignored) > kTimeBetweenChecks;
    };
    if (std::ranges::none_of(kept, isDue)) return;

    std::set<Path> needed;
    const bool allKnown = Store(savesFolder).forEach([&](const SavedGame& game) {
        for (const SavedLevel& level : game.levels)
            needed.insert(gameFolder / keptMapFile(level.mapChecksum));
    });
    for (const Path& path : kept) {
        if (allKnown && !needed.contains(path) && isDue(path)) {
            remove(path, ignored);
        } else {
            last_write_time(path, now, ignored);
        }
    }
}

}  // namespace

Store::Afterwards mapKeeperFor(const SavedGame& game, const goldsrc::FileSystem& files) {
    Originals originals;
    for (const SavedLevel& level : game.levels) {
        if (auto copies = files.copiesOf(fl::format("maps/{}.bsp", level.map)); !copies.empty())
            originals.emplace(level.mapChecksum, std::move(copies.front()));
    }
    return [gameFolder = files.writableFolder(), originals = std::move(originals)](const Path& savesFolder) {
        try {
            dropUnneeded(gameFolder, savesFolder);
            keep(gameFolder, originals);
        } catch (const Error& error) {
            logWarning("the save will not outlast a change to its maps: {}", error.what());
        }
    };
}

}  // namespace fl::saves
