#include "lambdavr/game/server/engine/commands.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {
namespace {

using console::Command;

void logSwitch(const Command& command, bool on) {
    logInfo("{} {}", command[0], on ? "on" : "off");
}

template <int Flag>
void toggleFlag(Engine& engine, const Command& command) {
    EntityVars& vars = engine.entities.player().vars;
    vars.flags ^= Flag;
    logSwitch(command, hasAny(vars, Flag));
}

void noclip(Engine& engine, const Command& command) {
    MoveType& moveType = engine.entities.player().vars.moveType;
    moveType = moveType == MoveType::Noclip ? MoveType::Walk : MoveType::Noclip;
    logSwitch(command, moveType == MoveType::Noclip);
}

void setPosition(Engine& engine, const Command& command) {
    if (command.size() < 4 || command.size() > 6) fail("usage: setpos X Y Z [YAW [PITCH]]");
    const auto number = [&](size_t word) { return console::parseNumber(command[word]); };
    const std::optional<Vec3> angles =
        command.size() > 4 ? std::optional(Vec3(number(5), number(4), 0)) : std::nullopt;
    engine.player().place({number(1), number(2), number(3)}, angles);
}

void impulse(Engine& engine, const Command& command) {
    if (command.size() != 2) fail("usage: impulse NUMBER");
    engine.player().sendImpulse(impulseOf(command));
}

void kill(Engine& engine, const Command& /*command*/) {
    Edict& player = engine.entities.player();
    if (player.vars.health > 0) engine.game.call.clientKill(&player);
}

// Decay adds further words.
void changeLevel(Engine& engine, const Command& command) {
    if (command.size() < 2) fail("usage: changelevel MAP [LANDMARK]");
    engine.ask({Request::Kind::ChangeLevel, command[1], command[2]});
}

template <Request::Kind Kind>
void ask(Engine& engine, const Command& /*command*/) {
    engine.ask({Kind});
}

struct LevelCommand {
    const char* name;
    void (*run)(Engine&, const Command&);
};

constexpr LevelCommand kEndingCommands[] = {
    {"changelevel", changeLevel},
    {"changelevel2", changeLevel},
    {"reload", ask<Request::Kind::Reload>},
    {"restart", ask<Request::Kind::Restart>},
};

constexpr LevelCommand kPlayersCommands[] = {
    {"god", toggleFlag<flag::kGodMode>},       {"impulse", impulse},    {"kill", kill}, {"noclip", noclip},
    {"notarget", toggleFlag<flag::kNoTarget>}, {"setpos", setPosition},
};

bool hasLevel(const Engine& engine) {
    return engine.activated;
}

bool hasOwnPlayer(const Engine& engine) {
    return engine.activated && engine.player().seat == Seat::Own && engine.player().joined();
}

void add(Engine& engine, const LevelCommand& entry, bool (*canRun)(const Engine&)) {
    engine.console.addCommand(entry.name, [&engine, &entry, canRun](const Command& command) {
        if (!hasLevel(engine)) fail("{} needs a level: start one with \"map NAME\"", entry.name);
        if (!canRun(engine)) fail("{} needs a player", entry.name);
        entry.run(engine, command);
    });
}

}  // namespace

void addCommands(Engine& engine) {
    for (const LevelCommand& entry : kEndingCommands) add(engine, entry, hasLevel);
    for (const LevelCommand& entry : kPlayersCommands) add(engine, entry, hasOwnPlayer);
    engine.console.setFallback([&engine](const Command& command) {
        if (!hasOwnPlayer(engine)) fail("unknown command \"{}\"", command[0]);
        engine.console.callWith(command, [&] { engine.game.call.clientCommand(&engine.entities.player()); });
    });
}

bool runPlayersCommand(Engine& engine, const Command& command) {
    const LevelCommand* entry = std::ranges::find(kPlayersCommands, toLower(command[0]), &LevelCommand::name);
    if (entry == std::end(kPlayersCommands)) return false;
    entry->run(engine, command);
    return true;
}

uint8_t impulseOf(const Command& command) {
    return static_cast<uint8_t>(glm::clamp(console::parseNumber(command[1]), 0.0f, 255.0f));
}

}  // namespace fl::server::inline FL_WIDTH
