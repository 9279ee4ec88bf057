#include "lambdavr/game/server/party/seats.h"

#include <algorithm>
#include <cctype>

#include "core/base/error.h"
#include "core/base/text.h"
#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/server/party/kits.h"
#include "lambdavr/game/server/party/lives.h"
#include "lambdavr/game/server/party/members.h"

namespace fl::server::inline FL_WIDTH {
namespace {

using protocol::Rules;

bool isGuestsSlot(protocol::Hosting hosting, int slot) {
    const bool hostHasFirst = hosting.withOwnPlayer || hosting.rules != Rules::Deathmatch;
    return slot <= hosting.slots() && (slot > protocol::kPlayerIndex || !hostHasFirst);
}

std::string uniqueName(const Engine& engine, const Player& player, std::string_view wish) {
    // A client would look up a name that starts with # among its game's texts.
    std::string name = plainText(wish, wish.size());
    name.erase(0, name.find_first_not_of("# "));
    if (name.empty()) name = protocol::Profile().name;

    for (int number = 1;; ++number) {
        const std::string suffix = number > 1 ? fl::format(" ({})", number) : "";
        std::string numbered = plainText(name, link::kMaxPlayerNameBytes - suffix.size()) + suffix;
        const auto hasIt = [&](const Player& other) {
            return &other != &player && (other.seat == Seat::Own || other.seat == Seat::Guest) &&
                   equalsIgnoringCase(libraries::infoValue(other.userInfo, "name"), numbered);
        };
        if (std::ranges::none_of(engine.players.all(), hasIt)) return numbered;
    }
}

// It becomes part of a path.
std::string modelFolder(const std::string& wish) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) || letter == '_' || letter == '-';
    };
    const bool valid =
        !wish.empty() && wish.size() <= link::kMaxPlayerNameBytes && std::ranges::all_of(wish, isPlain);
    return valid ? wish : protocol::Profile().model;
}

// The library may go on reading a player who has left, as the owner of a grenade or a monster's enemy.
void leaveBehind(Engine& engine, Player& player) {
    EntityVars& vars = player.entity.vars;
    vars.health = vars.takeDamage = 0;
    vars.life = abi::Life::Dead;
    vars.solid = Solid::Not;
    vars.effects = abi::effect::kNoDraw;
    engine.contacts.link(player.entity);
    player.entity.free = true;
}

}  // namespace

std::string plainText(std::string_view text, size_t mostBytes) {
    std::string plain = console::quotable(text);
    std::erase_if(plain, [](char letter) { return letter == '\\' || letter == ';' || letter == '%'; });
    const auto continuesLetter = [&](size_t place) { return (plain[place] & 0xc0) == 0x80; };
    size_t size = std::min(plain.size(), mostBytes);
    while (size > 0 && continuesLetter(size)) --size;
    return std::string(trim(std::string_view(plain).substr(0, size)));
}

void setHosting(Engine& engine, protocol::Hosting hosting) {
    for (Player& player : engine.players.all()) {
        if (player.seat != Seat::Guest || isGuestsSlot(hosting, player.slot)) continue;
        if (hosting.rules != Rules::Alone)
            fail("co-op is for up to {}: {} must leave first", link::kMaxCoopPlayers,
                 libraries::infoValue(player.userInfo, "name"));
        dismissGuest(engine, player);
    }
    engine.hosting = hosting;

    Player& first = engine.players[protocol::kPlayerIndex];
    if (first.seat == Seat::Guest) return;
    first.seat = hosting.withOwnPlayer          ? Seat::Own
                 : hosting.rules == Rules::Coop ? Seat::StandIn
                                                : Seat::Empty;
    engine.outbox.stopListening(hosting.withOwnPlayer ? Outbox::kBystander : first.slot);
    engine.outbox.listen(hosting.withOwnPlayer ? first.slot : Outbox::kBystander);
}

int admitGuest(Engine& engine, const std::string& identity, const protocol::Profile& profile) {
    if (!engine.activated || engine.game.rules == Rules::Alone) fail("the host has no game running");
    if (identity.empty() || std::ranges::count(engine.party.identities, identity) > 0)
        fail("that player is in the game already");
    auto players = engine.players.all();
    const auto vacant = std::ranges::find_if(players, [&](const Player& player) {
        return player.seat == Seat::Empty && engine.entities.isPlayerSlot(player.slot) &&
               isGuestsSlot(engine.hosting, player.slot);
    });
    if (vacant == players.end()) fail("the game is full");

    Player& player = *vacant;
    player.seat = Seat::Guest;
    engine.party.identities[player.slot] = identity;
    engine.outbox.welcome(player.slot);
    describePlayer(engine, player, profile);
    if (const std::optional<std::string> refusal = enter(engine, player)) {
        dismissGuest(engine, player);
        fail("the game refused the guest: {}", console::quotable(*refusal));
    }
    return player.slot;
}

void dismissGuest(Engine& engine, Player& player) {
    if (player.seat != Seat::Guest) return;
    if (engine.game.rules == Rules::Coop && isAlive(engine, player)) keepKit(engine, player);
    player.leave();
    if (engine.entities.isPlayerSlot(player.slot) && player.entity.privateData && !player.entity.free) {
        disarm(engine, player);
        leaveBehind(engine, player);
    }
    player.seat = Seat::Empty;
    player.presence = {};
    player.pingMs = 0;
    watchOf(engine, player) = {};
    engine.party.identities[player.slot].clear();
    engine.outbox.stopListening(player.slot);
}

void describePlayer(Engine& engine, Player& player, const protocol::Profile& profile) {
    const bool predicts = player.seat == Seat::Guest && profile.predictsWeapons;
    const std::string info = fl::format(R"(\name\{}\model\{}\topcolor\{}\bottomcolor\{}\cl_lw\{:d})",
                                        uniqueName(engine, player, profile.name), modelFolder(profile.model),
                                        profile.topColour, profile.bottomColour, predicts);
    if (player.seat == Seat::Guest) engine.outbox.listen(player.slot).predictsWeapons = predicts;
    if (info == player.userInfo) return;
    player.userInfo[info.copy(player.userInfo, sizeof player.userInfo - 1)] = '\0';
    if (!player.joined()) return;

    // The library compares the old name with the new.
    const Acting acting(engine.entities, player.slot);
    engine.game.call.clientInfoChanged(&player.entity, player.userInfo);
    player.entity.vars.netName = engine.game.intern(libraries::infoValue(player.userInfo, "name"));
}

}  // namespace fl::server::inline FL_WIDTH
