#include "lambdavr/game/server/party/orders.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/text.h"
#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/server/engine/commands.h"
#include "lambdavr/game/server/party/members.h"
#include "lambdavr/game/server/party/places.h"
#include "lambdavr/game/server/party/seats.h"

namespace fl::server::inline FL_WIDTH {
namespace {

using console::Command;

// The libraries copy a command into buffers of as few as 128 bytes, with a name or a sentence before it.
constexpr size_t kMaxCommandNameBytes = 31;
constexpr size_t kMaxArgumentBytes = 95;

bool allowsCheats(Engine& engine) {
    return engine.console.cvars().value("sv_cheats") != 0;
}

void goToFriend(Engine& engine, const Command& command) {
    Player& player = engine.player();
    if (!engine.activated || engine.game.rules != protocol::Rules::Coop) fail("goto is for co-op");
    if (command.size() < 2) fail("usage: goto NAME, or goto SLOT");
    const std::string wanted = plainText(command.argumentText, kMaxArgumentBytes);

    // A name can be a number, and so slots come first.
    auto players = playing(engine);
    auto other =
        std::ranges::find(players, wanted, [](const Player& one) { return std::to_string(one.slot); });
    if (other == players.end()) {
        other = std::ranges::find_if(players, [&](const Player& one) {
            return equalsIgnoringCase(libraries::infoValue(one.userInfo, "name"), wanted);
        });
    }
    if (other == players.end() || &*other == &player) fail("you have no friend \"{}\" in this game", wanted);
    if (!isAlive(engine, *other)) fail("{} is dead", libraries::infoValue((*other).userInfo, "name"));
    if (!isAlive(engine, player) || hasAny(player.entity.vars, flag::kFrozen)) fail("you cannot move now");
    placeBeside(engine, player, safeSpotOf(engine, *other));
}

// Made of the words alone, which are plain text, so that no library can make another command of them.
Command tamedCommand(const Command& given) {
    Command command{{plainText(given[0], kMaxCommandNameBytes)}};
    for (size_t place = 1; place < given.size(); ++place) {
        const size_t used = command.argumentText.size() + (place > 1 ? 1 : 0);
        if (used >= kMaxArgumentBytes) break;
        command.words.push_back(plainText(given[place], kMaxArgumentBytes - used));
        command.argumentText += (place > 1 ? " " : "") + command.words.back();
    }
    return command;
}

void runTamed(Engine& engine, const Command& command) {
    constexpr std::string_view kCheats[] = {"fire", "give", "god", "noclip", "notarget", "setpos"};
    const std::string name = toLower(command[0]);
    const bool isCheat = std::ranges::count(kCheats, name) > 0 ||
                         (name == "impulse" && !guestMaySend(engine, impulseOf(command)));
    if (isCheat && !allowsCheats(engine)) fail("{} needs the host's sv_cheats 1", name);
    if (name == "goto") return goToFriend(engine, command);
    if (runPlayersCommand(engine, command)) return;
    engine.console.callForGuest(command, [&] { engine.game.call.clientCommand(&engine.entities.player()); });
}

}  // namespace

void addPartyCommands(Engine& engine) {
    engine.console.addCommand("goto", [&engine](const Command& command) { goToFriend(engine, command); });
}

void obeyGuest(Engine& engine, Player& player, const Command& given) {
    const Command command = tamedCommand(given);
    if (!player.joined() || command[0].empty()) return;
    const Acting acting(engine.entities, player.slot);
    engine.game.setGlobalTime(engine.game.time);
    try {
        runTamed(engine, command);
    } catch (const Error& error) {
        engine.outbox.tell(&player.entity, [&](protocol::Happenings& happenings) {
            happenings.texts.push_back({abi::PrintTarget::Console, error.what()});
        });
    }
}

bool guestMaySend(Engine& engine, int impulse) {
    constexpr int kTorch = 100;
    constexpr int kSpray = 201;
    const bool isCheat = impulse == 76 || (impulse > kTorch && impulse <= 107) ||
                         (impulse >= 195 && impulse <= 203 && impulse != kSpray);
    return !isCheat || allowsCheats(engine);
}

}  // namespace fl::server::inline FL_WIDTH
