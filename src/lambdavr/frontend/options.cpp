#include "lambdavr/frontend/options.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/process.h"
#include "goldsrc/files/library_choice.h"
#include "goldsrc/files/steam.h"
#include "lambdavr/frontend/packages/games.h"
#include "lambdavr/frontend/packages/map_search.h"
#include "lambdavr/frontend/storage/settings_file.h"

namespace fl::frontend {
namespace {

bool wantsBuiltInGame(const Options& options) {
    return equalsIgnoringCase(options.game, kBuiltInGame) || (options.game.empty() && options.data.empty());
}

// Such a folder would play as Half-Life under another name.
bool holdsOnlySaves(const goldsrc::FileSystem& files) {
    const auto isOwn = [&](const std::string& name) { return files.copiesOf(name).front().rank == 0; };
    return files.game().folder != goldsrc::kHalfLife && exists(files.writableFolder() / "saves") &&
           !(files.exists("liblist.gam") && isOwn("liblist.gam")) &&
           std::ranges::none_of(files.list("maps", ".bsp"), isOwn) &&
           std::ranges::none_of(files.list("dlls", ""), isOwn);
}

}  // namespace

Options Options::forGame(std::string_view name) const {
    Options next = *this;
    next.game = name;
    next.map = next.diagnostics.map = next.diagnostics.save = "";
    next.commands.clear();
    next.join.reset();
    next.notice.reset();
    return next;
}

Path defaultHome() {
    const Path data = pathFromEnvironment("XDG_DATA_HOME");
    return (data.is_absolute() ? data : pathFromEnvironment("HOME") / ".local/share") / "lambdavr";
}

Path defaultData() {
    return goldsrc::findSteamHalfLife(pathFromEnvironment("HOME")).value_or("");
}

Path builtInData() {
    return programFolder().parent_path() / "share/framelight";
}

void defineFolderSettings(console::Cvars& cvars) {
    cvars.define(kLanguage, "", console::Cvar::kArchive);
    cvars.define(kHdModels, "1", console::Cvar::kArchive);
}

goldsrc::Sources sourcesOf(const Options& options, const console::Cvars& settings) {
    const bool builtIn = wantsBuiltInGame(options);
    if (!builtIn && options.data.empty()) {
        fail(
            "Half-Life is in none of Steam's libraries: install it there, or name the folder that holds {}/ "
            "with --data",
            options.game);
    }
    const std::string_view game = builtIn                ? kBuiltInGame
                                  : options.game.empty() ? goldsrc::kHalfLife
                                                         : options.game;
    goldsrc::Sources sources =
        packages::sourcesOf(builtIn ? builtInData() : options.data, options.home, game);
    sources.language = toLower(trim(settings.text(kLanguage)));
    if (sources.language.empty() && !options.data.empty())
        sources.language = goldsrc::steamLanguageOf(options.data);
    if (sources.language == "english") sources.language.clear();
    sources.hdModels = settings.value(kHdModels) != 0;
    return sources;
}

goldsrc::FileSystem mountGame(const Options& options) {
    console::Cvars settings;
    defineFolderSettings(settings);
    SettingsFile(options.home / "settings.cfg").applyTo(settings);
    goldsrc::Sources sources = sourcesOf(options, settings);
    goldsrc::FileSystem files(sources);
    if (holdsOnlySaves(files))
        fail("{} is not installed, and only its saves are left: add it again", files.game().folder);

    const std::optional<packages::Package> pack = packages::findMap(files, options.map).pack;
    if (!pack) return files;
    sources.pack = pack->source();
    return goldsrc::FileSystem(std::move(sources));
}

goldsrc::FileSystem mountPlayableGame(const Options& options) {
    goldsrc::FileSystem files = mountGame(options);
    for (const auto& choice : {goldsrc::chooseServerLibrary(files), goldsrc::chooseClientLibrary(files)})
        if (!choice.shortfall.empty()) logInfo("{}: {}", files.game().title, choice.shortfall);
    return files;
}

}  // namespace fl::frontend
