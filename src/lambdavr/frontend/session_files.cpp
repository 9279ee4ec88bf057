// Which files the game runs on. A library reads its rules and texts once, and the front end has its own
// copies of models and sounds, so other files mean another game process. That also ends all that a pack has
// set.
#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/packages/games.h"
#include "lambdavr/frontend/packages/package.h"
#include "lambdavr/frontend/session.h"

namespace fl::frontend {

// A save whose pack is nowhere may still open on its kept maps.
goldsrc::Sources Session::sourcesFor(const saves::Campaign& campaign) const {
    goldsrc::Sources sources = sourcesOf(options_, console_.cvars());
    if (const auto pack =
            campaign.pack.empty() ? std::nullopt : packages::findPack(options_.home, campaign.pack))
        sources.pack = pack->source();
    return sources;
}

// Throws, and changes nothing, if they make no game.
void Session::restartOn(goldsrc::Sources sources) {
    goldsrc::FileSystem files(std::move(sources));
    files.serverLibrary();
    endGameProcess();
    files_ = std::move(files);
    playback_.forgetFiles();
    startGame();
}

// The level goes on where it was, once the player is done with the menu.
void Session::followSources() {
    if (!sourcesMayDiffer_ || !canSave_ || menu_.isOpen() || !waiting_.empty() || !sent_.empty()) return;
    sourcesMayDiffer_ = false;
    if (sourcesFor(saves_.campaign) == files_.sources()) return;
    send({.order = {Kind::RecoveryPoint}, .onFailure = [this](const std::string& cause) {
              logWarning("the change applies from the next load: {}", cause);
              std::erase_if(waiting_, [](const Errand& errand) { return errand.resumes; });
          }});
    resume();
}

// After something has been added or removed.
void Session::rescan() {
    sourcesMayDiffer_ = true;
    if (files_.exists("liblist.gam") && !files_.modifiedTime("liblist.gam")) {  // It was there, and has gone.
        Options options =
            options_.forGame(packages::holdsHalfLife(options_.data) ? goldsrc::kHalfLife : kBuiltInGame);
        leave();
        nextGame_ = {mountPlayableGame(options), std::move(options)};
    } else if (const auto& pack = files_.sources().pack; pack && !exists(Path(pack->folder))) {
        leave();
        if (!isGuest()) showScenery();
    }
}

}  // namespace fl::frontend
