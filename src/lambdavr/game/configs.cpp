#include "lambdavr/game/configs.h"

#include <utility>

#include "core/base/text.h"

namespace fl::game {

Configs::Configs(const goldsrc::FileSystem& files, console::Console& console)
    : files_(files), console_(console) {
    // Configs are full of these. The controls and the command line are the front end's.
    for (const char* name : {"bind", "unbind", "unbindall", "stuffcmds"})
        console_.addCommand(name, [](const console::Command&) {});
    // With it on, a library leaves the effects of weapons to a prediction that is not made.
    console_.cvars().lock("cl_lw");
}

// config.cfg is left out: it has the keys and settings of whoever last played the game on a screen.
void Configs::runGames() {
    if (std::exchange(started_, true)) return;
    if (!runIfPresent("valve.rc")) runIfPresent("autoexec.cfg");  // The first runs the second.
    runIfPresent("userconfig.cfg");
}

void Configs::runMaps(const std::string& map) {
    if (const std::string before = std::exchange(map_, map); !before.empty())
        runIfPresent(fl::format("maps/{}_unload.cfg", before));
    if (!map.empty()) runIfPresent(fl::format("maps/{}_load.cfg", map));
}

bool Configs::runIfPresent(const std::string& file) {
    if (!files_.exists(file)) return false;
    console_.run(console::commandOf({"exec", file}));
    return true;
}

}  // namespace fl::game
