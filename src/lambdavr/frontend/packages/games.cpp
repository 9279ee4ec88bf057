#include "lambdavr/frontend/packages/games.h"

#include <algorithm>
#include <set>

#include "core/base/error.h"
#include "goldsrc/files/text_file.h"
#include "lambdavr/frontend/packages/package.h"

namespace fl::packages {

std::vector<FoundGame> gamesIn(const Path& root) {
    std::vector<FoundGame> games;
    for (const Path& folder : entriesOf(root)) {
        const std::string name = toLower(folder.filename().native());
        const std::string_view base = goldsrc::gameOfFolder(name);
        const std::vector<Path> lists = goldsrc::childrenNamed(folder, "liblist.gam");
        if (std::error_code ignored; lists.empty() || !exists(lists.front(), ignored)) continue;
        if (base != name && (isValves(base) || !goldsrc::childrenNamed(root, base).empty())) continue;
        games.push_back({gameInfoAt(lists.front(), name), folder});
    }
    return games;
}

goldsrc::GameInfo gameInfoAt(const Path& liblist, std::string_view game) {
    try {
        return goldsrc::parseGameInfo(
            game, goldsrc::decodeFile(readFile(liblist, goldsrc::kMaxTextBytes), liblist.native()));
    } catch (const Error&) {
        return goldsrc::parseGameInfo(game, "");
    }
}

goldsrc::Sources sourcesOf(const Path& data, const Path& home, std::string_view game) {
    goldsrc::Sources sources{data.empty() ? data : absolute(data), absolute(home), std::string(game)};
    for (const Package& package : packagesIn(Places(home).mods)) sources.packages.push_back(package.source());
    return sources;
}

std::vector<goldsrc::Language> languagesOf(const goldsrc::FileSystem& files) {
    std::vector<Path> roots{files.sources().data, files.sources().home};
    for (const goldsrc::Sources::Package& package : files.sources().packages)
        roots.emplace_back(package.folder);
    std::set<std::string> folders;
    for (const Path& root : roots)
        for (const Path& folder : entriesOf(root)) folders.insert(toLower(folder.filename().native()));

    std::vector<goldsrc::Language> installed;
    std::vector<goldsrc::Language> others;
    for (const goldsrc::Language& language : goldsrc::languages()) {
        const auto hasFolder = [&](std::string_view game) {
            return folders.contains(fl::format("{}_{}", game, language.name));
        };
        const bool isInstalled = language.name == "english" || hasFolder(files.game().folder) ||
                                 hasFolder(goldsrc::kHalfLife) ||
                                 files.exists(fl::format("captionmod/dictionary_{}.txt", language.name));
        (isInstalled ? installed : others).push_back(language);
    }
    installed.insert(installed.end(), others.begin(), others.end());
    return installed;
}

bool holdsHalfLife(const Path& data) {
    return !goldsrc::childrenNamed(data, goldsrc::kHalfLife).empty();
}

bool isValves(std::string_view game) {
    return game == goldsrc::kHalfLife || game == "gearbox" || game == "bshift";
}

}  // namespace fl::packages
