#include "lambdavr/game/server/party/journey.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/game/server/campaign/campaign.h"
#include "lambdavr/game/server/party/finds.h"
#include "lambdavr/game/server/party/kits.h"
#include "lambdavr/game/server/party/lives.h"
#include "lambdavr/game/server/party/members.h"
#include "lambdavr/game/server/party/places.h"
#include "lambdavr/game/server/party/scenes.h"

namespace fl::server::inline FL_WIDTH {
namespace {

using protocol::Rules;

// The level has begun, with slot 1's player and the guests who were restored.
void letOthersIn(Engine& engine) {
    if (engine.game.rules == Rules::Coop) {
        for (Player& player : engine.players.all()) {
            if (!player.joined()) continue;
            if (player.seat != Seat::Own) land(engine, player);
            watchOf(engine, player).safeSpot = spotOf(player);
            noteBelongings(engine, player);
        }
        hideStandIn(engine);
    }
    for (Player& player : engine.players.all()) {
        if (player.seat != Seat::Guest || player.joined()) continue;
        if (const std::optional<std::string> refusal = enter(engine, player))
            logWarning("the game refused the player in slot {}: {}", player.slot, *refusal);
    }
}

// A start may be high above its floor, which may be a train that leaves at once.
void beginAfresh(Engine& engine) {
    constexpr float kHighestStart = 128;
    engine.party.kits.clear();
    if (engine.game.rules == Rules::Coop) land(engine, engine.players[protocol::kPlayerIndex], kHighestStart);
    letOthersIn(engine);
}

// The one whose place is sure to exist in the next map. A script's exit has nobody touching it.
Player& leaderAt(Engine& engine, const std::string& landmark) {
    const Vec3 place = landmarkIn(*engine.resources.map(), landmark).value_or(Vec3(0));
    const auto rank = [&](const Player& player) {
        return std::tuple(!isInTransition(engine, player, landmark.c_str()),
                          &player.entity != engine.party.level.atExit, !isAlive(engine, player),
                          glm::distance(player.entity.vars.origin, place));
    };
    auto players = playing(engine);
    return players.empty() ? engine.players[protocol::kPlayerIndex]
                           : *std::ranges::min_element(players, {}, rank);
}

bool rideTogether(Player& first, Player& second) {
    const Edict* carrier = first.carrier();
    return carrier && carrier == second.carrier() &&
           (carrier->vars.globalName != 0 || !isZero(carrier->vars.velocity));
}

// Whether they are somewhere in this map, and on the leader's side of every exit.
bool hasArrived(Engine& engine, Player& player, Player& leader) {
    const EntityVars& vars = player.entity.vars;
    const EntityVars& leaders = leader.entity.vars;
    const Vec3 goal = rideTogether(player, leader) ? vars.origin : leaders.origin;
    const Hit way = engine.collision.trace(Mover::of(player.entity, Obstacles::Brushes), vars.origin, goal);
    bool arrived = !way.startSolid && way.fraction == 1;
    engine.entities.forEachIn(
        Layer::Trigger, vars.worldBounds.joinedWith(leaders.worldBounds),
        [&](const Edict& exit) { arrived &= !isOfClass(engine, exit, "trigger_changelevel"); });
    return arrived;
}

// Brings to the leader all who are neither near nor on the same train, and returns them.
std::vector<Player*> gatherAt(Engine& engine, Player& leader) {
    constexpr float kNear = 160;
    const bool wasAlive = isAlive(engine, leader);
    Spot exit = spotOf(leader);
    reviveAll(engine);
    showStandIn(engine);
    if (!wasAlive) exit.viewOffset = leader.entity.vars.viewOffset;  // A corpse's eyes are on the floor.

    std::vector<Player*> brought;
    for (Player& player : engine.players.all()) {
        if (!player.joined()) continue;
        const bool isNear = glm::distance(player.entity.vars.origin, exit.origin()) < kNear;
        if (&player == &leader ? wasAlive : isNear || rideTogether(player, leader)) continue;
        placeAt(engine, player, exit);
        brought.push_back(&player);
    }

    // It fires an exit's target in the next map. The library has put it where the player in slot 1 was.
    for (Edict& entity : engine.entities.slots()) {
        if (entity.free || !isOfClass(engine, entity, "fireanddie")) continue;
        entity.vars.origin = exit.origin();
        engine.contacts.link(entity);
    }
    return brought;
}

void spreadRound(Engine& engine, Player& leader, const std::vector<Player*>& brought) {
    for (Player& player : engine.players.all())
        if (player.joined()) land(engine, player);
    for (Player& player : engine.players.all()) {
        if (!player.joined() || &player == &leader) continue;
        if (std::ranges::count(brought, &player) > 0 || !hasArrived(engine, player, leader))
            placeBeside(engine, player, spotOf(leader));
    }
}

}  // namespace

void startGameTogether(Engine& engine, std::string_view mapName) {
    startNewGame(engine, mapName);
    beginAfresh(engine);
}

std::vector<saves::RestoredSections> changeLevelTogether(Engine& engine, std::string_view mapName,
                                                         const std::string& landmark,
                                                         saves::Sections levelSections) {
    if (engine.activated &&
        (engine.game.rules == Rules::Deathmatch || engine.hosting.rules == Rules::Deathmatch)) {
        startGameTogether(engine, mapName);
        return {};
    }
    Player* leader =
        engine.activated && engine.game.rules == Rules::Coop ? &leaderAt(engine, landmark) : nullptr;
    const std::vector<Player*> brought = leader ? gatherAt(engine, *leader) : std::vector<Player*>();
    std::vector<saves::RestoredSections> restored =
        changeLevel(engine, mapName, landmark, std::move(levelSections));
    if (restored.empty()) {
        beginAfresh(engine);
    } else {
        if (leader && leader->joined()) spreadRound(engine, *leader, brought);
        letOthersIn(engine);
    }
    return restored;
}

saves::SavedGame saveTogether(Engine& engine, saves::Sections levelSections) {
    if (engine.activated && engine.game.rules == Rules::Deathmatch) fail("a deathmatch cannot be saved");
    if (engine.activated && engine.game.rules == Rules::Coop && !engine.libraryIsWaiting) {
        if (living(engine).empty() && !playing(engine).empty()) fail("a dead player cannot save");
        reviveAll(engine);
        for (const Player& player : living(engine)) keepKit(engine, player);
        showStandIn(engine);
    }
    saves::SavedGame saved = saveGame(engine, std::move(levelSections));
    hideStandIn(engine);

    std::vector<saves::Kit> kits = engine.party.kits;
    std::erase_if(kits,
                  [](const saves::Kit& kit) { return kit.identity.empty(); });  // That one is in the level.
    saves::addKits(saved.sections, kits);
    return saved;
}

saves::RestoredSections loadTogether(Engine& engine, const saves::SavedGame& saved) {
    if (engine.hosting.rules == Rules::Deathmatch)
        fail("a save cannot be loaded in a deathmatch: leave that first");
    saves::RestoredSections kept = loadGame(engine, saved);
    engine.party.kits = usableKitsIn(engine, saved.sections);
    letOthersIn(engine);
    return kept;
}

}  // namespace fl::server::inline FL_WIDTH
