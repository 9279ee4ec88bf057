#include "lambdavr/game/server/engine/commands.h"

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
    engine.player().sendImpulse(
        static_cast<uint8_t>(glm::clamp(console::parseNumber(command[1]), 0.0f, 255.0f)));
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

constexpr LevelCommand kCommands[] = {
    {"changelevel", changeLevel},
    {"changelevel2", changeLevel},
    {"god", toggleFlag<flag::kGodMode>},
    {"impulse", impulse},
    {"kill", kill},
    {"noclip", noclip},
    {"notarget", toggleFlag<flag::kNoTarget>},
    {"reload", ask<Request::Kind::Reload>},
    {"restart", ask<Request::Kind::Restart>},
    {"setpos", setPosition},
};

}  // namespace

void addCommands(Engine& engine) {
    for (const LevelCommand& entry : kCommands) {
        engine.console.addCommand(entry.name, [&engine, &entry](const Command& command) {
            if (!engine.player().joined()) fail("{} needs a level: start one with \"map NAME\"", entry.name);
            entry.run(engine, command);
        });
    }
    engine.console.setFallback([&engine](const Command& command) {
        if (!engine.player().joined()) fail("unknown command \"{}\"", command[0]);
        engine.console.callWith(command, [&] { engine.game.call.clientCommand(&engine.entities.player()); });
    });
}

}  // namespace fl::server::inline FL_WIDTH
