#include "lambdavr/game/server/party/lives.h"

#include <algorithm>

#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/server/party/finds.h"
#include "lambdavr/game/server/party/kits.h"
#include "lambdavr/game/server/party/members.h"
#include "lambdavr/game/server/party/places.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr double kSecondsDead = 4;

Player* standInOf(const Engine& engine) {
    Player& first = engine.players[protocol::kPlayerIndex];
    return first.seat == Seat::StandIn && first.joined() ? &first : nullptr;
}

// That of a friend, or with nobody there the last that anybody had.
const saves::Kit* kitToCopy(Engine& engine, const Player* other) {
    if (other && isAlive(engine, *other)) keepKit(engine, *other);
    const saves::Kit* theirs = other ? kitOf(engine, engine.party.identities[other->slot]) : nullptr;
    return theirs || engine.party.kits.empty() ? theirs : &engine.party.kits.back();
}

const saves::Kit* kitFor(Engine& engine, const Player& player, const Player* other) {
    const saves::Kit* own = kitOf(engine, engine.party.identities[player.slot]);
    return own ? own : kitToCopy(engine, other);
}

// For one who has joined already. A kit holds the name and colours of whoever it was taken from.
void remake(Engine& engine, Player& player, const saves::Kit* kit) {
    const Acting acting(engine.entities, player.slot);
    renew(engine, player, kit);
    if (!player.entity.privateData) engine.game.call.clientPutInServer(&player.entity);
    player.entity.vars.netName = engine.game.intern(libraries::infoValue(player.userInfo, "name"));
    player.entity.vars.colourMap = player.slot;
}

void raiseHealthToHalf(EntityVars& vars) {
    constexpr float kUsualMost = 100;
    vars.health = std::max(vars.health, (vars.maxHealth > 0 ? vars.maxHealth : kUsualMost) / 2);
}

// Half-Life's library takes a restored player's client to have its HUD already.
void rejoin(Engine& engine, Player& player, const Player& other) {
    const Acting acting(engine.entities, player.slot);
    watchOf(engine, player) = {};
    placeBeside(engine, player, safeSpotOf(engine, other));
    noteBelongings(engine, player);
    if (isAlive(engine, other)) catchUp(engine, player, other);
    engine.console.callWith(console::commandOf({"fullupdate"}),
                            [&] { engine.game.call.clientCommand(&player.entity); });
}

void revive(Engine& engine, Player& player) {
    const Player& other = *friendOf(engine, player);
    remake(engine, player, kitFor(engine, player, &other));
    raiseHealthToHalf(player.entity.vars);
    rejoin(engine, player, other);
}

}  // namespace

std::optional<std::string> enter(Engine& engine, Player& player) {
    const bool coop = engine.game.rules == protocol::Rules::Coop;
    const bool returns = kitOf(engine, engine.party.identities[player.slot]) != nullptr;
    Player& first = engine.players[protocol::kPlayerIndex];
    const Player* other = isAlive(engine, first) ? &first : friendOf(engine, first);
    if (!other) other = &first;

    renew(engine, player,
          coop ? kitFor(engine, player, Players::isPlaying(*other) ? other : nullptr) : nullptr);
    if (std::optional<std::string> refusal = player.join()) return refusal;
    if (coop && !returns) raiseHealthToHalf(player.entity.vars);
    if (coop) rejoin(engine, player, *other);
    return std::nullopt;
}

void tendTheDead(Engine& engine) {
    const double now = engine.game.time;
    for (const Player& player : playing(engine))
        if (!isAlive(engine, player))
            watchOf(engine, player).diedAt = watchOf(engine, player).diedAt.value_or(now);

    const auto isDue = [&](const Player& player) {
        return now >= watchOf(engine, player).diedAt.value_or(now) + kSecondsDead;
    };
    if (!living(engine).empty()) {
        for (Player& player : playing(engine))
            if (isDue(player)) revive(engine, player);
    } else if (!playing(engine).empty() && std::ranges::all_of(playing(engine), isDue)) {
        for (const Player& player : playing(engine)) watchOf(engine, player).diedAt = now;
        engine.ask({Request::Kind::Reload});
    }
}

void reviveAll(Engine& engine) {
    if (living(engine).empty()) return;
    for (Player& player : playing(engine))
        if (!isAlive(engine, player)) revive(engine, player);
}

// No search finds a free slot, while the library can still read what is there.
void hideStandIn(Engine& engine) {
    Player* standIn = standInOf(engine);
    if (!standIn) return;
    if (!standIn->entity.free) {
        keepKit(engine, *standIn);
        disarm(engine, *standIn);
        standIn->entity.free = true;
    }
    if (const Player* other = friendOf(engine, *standIn)) {
        standIn->entity.vars.origin = other->entity.vars.origin;
        standIn->entity.vars.worldBounds = other->entity.vars.worldBounds;
        watchOf(engine, *standIn).safeSpot = watchOf(engine, *other).safeSpot;
    }
}

void showStandIn(Engine& engine) {
    Player* standIn = standInOf(engine);
    if (!standIn) return;
    const Player* other = friendOf(engine, *standIn);
    const Spot spot = safeSpotOf(engine, other ? *other : *standIn);
    Edict* camera = standIn->camera();
    const int frozen = standIn->entity.vars.flags & flag::kFrozen;
    remake(engine, *standIn, kitToCopy(engine, other));
    placeAt(engine, *standIn, spot);
    standIn->setCamera(camera);
    standIn->entity.vars.flags |= frozen;
}

}  // namespace fl::server::inline FL_WIDTH
