// A home folder, and what is in it.
#pragma once

#include <map>

#include "lambdavr/frontend/packages/changes.h"
#include "lambdavr/frontend/storage/campaign.h"
#include "lambdavr/link/saves/save_file.h"
#include "support/archives.h"
#include "support/places.h"

namespace fl::packages {

using Files = std::map<std::string, std::string>;

// By their names below `folder`, but for hidden ones.
inline Files filesBelow(const Path& folder) {
    Files files;
    std::error_code ignored;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder, ignored)) {
        const std::string name = entry.path().lexically_relative(folder);
        if (entry.is_regular_file() && !entry.is_symlink() && !name.starts_with('.'))
            files[name] = test::contentsOf(entry);
    }
    return files;
}

inline std::string saveMadeIn(const std::string& pack) {
    const saves::LibraryData library{.tokens = {""}};
    saves::SavedGame game{
        .globalState = library,
        .levels = {{.map = "a", .library = library, .entities = {{"worldspawn"}, {"player"}}}}};
    setCampaign(game, {pack});
    return std::string(asText(saves::writeSave(game)));
}

}  // namespace fl::packages
