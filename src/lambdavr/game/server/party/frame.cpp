#include "lambdavr/game/server/party/frame.h"

#include "lambdavr/game/server/party/finds.h"
#include "lambdavr/game/server/party/kits.h"
#include "lambdavr/game/server/party/lives.h"
#include "lambdavr/game/server/party/members.h"
#include "lambdavr/game/server/party/places.h"
#include "lambdavr/game/server/party/scenes.h"

namespace fl::server::inline FL_WIDTH {

bool isAnybodyPlaying(const Engine& engine) {
    return !playing(engine).empty();
}

// A trigger_hurt acts twice a second, on those who touch it at that very time. A guest may have no command
// then.
void beginPartyStep(Engine& engine) {
    if (engine.game.rules == protocol::Rules::Alone) return;
    for (Player& player : playing(engine)) {
        if (player.seat != Seat::Guest) continue;
        const Acting acting(engine.entities, player.slot);
        engine.contacts.touchHurtingTriggers(player.entity);
    }
}

void endPartyFrame(Engine& engine) {
    if (engine.game.rules != protocol::Rules::Coop) return;
    engine.party.level.lastFound = nullptr;
    hideStandIn(engine);
    shareStrip(engine);
    shareFinds(engine);
    for (const Player& player : living(engine)) {
        noteSpot(engine, player);
        if (engine.game.time >= watchOf(engine, player).kitDue) keepKit(engine, player);
    }
    tendTheDead(engine);
    shareCamera(engine);
}

}  // namespace fl::server::inline FL_WIDTH
