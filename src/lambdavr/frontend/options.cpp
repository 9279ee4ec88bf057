#include "lambdavr/frontend/options.h"

#include "core/base/error.h"
#include "core/base/process.h"
#include "goldsrc/files/steam.h"

namespace fl::frontend {
namespace {

bool wantsBuiltInGame(const Options& options) {
    return equalsIgnoringCase(options.game, kBuiltInGame) || (options.game.empty() && options.data.empty());
}

}  // namespace

Options Options::forGame(std::string_view name, std::string withAdvice) const {
    Options next = *this;
    next.game = name;
    next.map = next.diagnostics.map = next.diagnostics.save = "";
    next.commands.clear();
    next.advice = std::move(withAdvice);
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

Path dataFolderOf(const Options& options) {
    return wantsBuiltInGame(options) ? builtInData() : options.data;
}

goldsrc::FileSystem mountGame(const Options& options) {
    if (wantsBuiltInGame(options)) return {builtInData(), options.home, kBuiltInGame};
    if (options.data.empty()) {
        fail(
            "Half-Life is in none of Steam's libraries: install it there, or name the folder that holds {}/ "
            "with --data",
            options.game);
    }
    return {options.data, options.home, options.game.empty() ? "valve" : options.game};
}

goldsrc::FileSystem mountPlayableGame(const Options& options) {
    goldsrc::FileSystem files = mountGame(options);
    files.serverLibrary();
    if (files.exists(files.game().clientLibrary)) files.clientLibrary();
    return files;
}

}  // namespace fl::frontend
