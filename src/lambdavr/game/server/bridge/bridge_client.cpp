// The engine functions by which the game speaks to the client: messages, sounds, events and its settings.
#include <cmath>

#include "core/base/log.h"
#include "lambdavr/game/libraries/info_text.h"
#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/party/scenes.h"

namespace fl::server::inline FL_WIDTH::bridge {
namespace {

using protocol::Happenings;

constexpr float kCoordinateSteps = 8;  // In a map unit.

// Wraps like the integer that it is sent as.
int toSteps(float value) {
    return std::abs(value) < 1e9f ? static_cast<int>(value) : 0;
}

template <int Bytes>
void writeInteger(int value) {
    engine().outbox.writeInteger(value, Bytes);
}

void emitSound(Edict* entity, abi::Channel channel, const char* name, float volume, float attenuation,
               int flags, int pitch) {
    if (!entity || textOf(name).empty()) return;
    engine().outbox.playSound(*entity, {name, 0, channel, {}, volume, attenuation, flags, pitch});
}

void emitAmbientSound(Edict* entity, const Vec3& origin, const char* name, float volume, float attenuation,
                      int flags, int pitch) {
    if (textOf(name).empty()) return;
    const int index = entity ? engine().entities.indexOf(*entity) : 0;
    engine().outbox.playSound({name, index, abi::Channel::Static, origin, volume, attenuation, flags, pitch});
}

void clientCommand(Edict* client, const Formatted& command) {
    std::string text = command.text();

    // The arguments may be names from a map. They can fill in a command, but not start another.
    if (console::parseCommands(text).size() > console::parseCommands(command.pattern).size())
        return logWarning("refused the game's command \"{}\": a name in it holds a command",
                          console::quotable(text));
    const auto add = [&](Happenings& happenings) { happenings.commands.push_back(text); };
    isForParty(engine(), text) ? engine().outbox.tellAll(add) : engine().outbox.tell(client, add);
}

const char* lastingInfoValue(const char* info, const char* key) {
    Game& game = engine().game;
    return game.strings.at(game.intern(libraries::infoValue(textOf(info), textOf(key))));
}

void setInfo(char* info, const char* key, const char* value) {
    if (info) libraries::setInfoValue({info, abi::kInfoBytes}, textOf(key), textOf(value));
}

// Games are careless about whom they name where there is only one player.
Player& playerOf(const Edict* client) {
    Player* named = engine().players.of(client);
    return named ? *named : engine().player();
}

void fillMessageFunctions(abi::EngineFunctions& table) {
    table.registerMessage = [](const char* name, int size) {
        return engine().resources.messageType(textOf(name), size);
    };
    table.beginMessage = [](abi::Destination destination, int type, const Vec3*, Edict* client) {
        engine().outbox.beginMessage(destination, type, client);
        if (isForParty(engine(), type)) engine().outbox.shareMessage();
    };
    table.endMessage = [] { engine().outbox.endMessage(); };
    table.writeByte = table.writeChar = writeInteger<1>;
    table.writeShort = table.writeEntity = writeInteger<2>;
    table.writeLong = writeInteger<4>;
    table.writeAngle = [](float degrees) { writeInteger<1>(toSteps(degrees * 256 / 360)); };
    table.writeCoordinate = [](float value) { writeInteger<2>(toSteps(value * kCoordinateSteps)); };
    table.writeString = [](const char* text) { engine().outbox.writeText(textOf(text)); };

    fillFormatting<clientCommand, Edict*>(table.clientCommand);
    table.printToClient = [](Edict* client, abi::PrintTarget target, const char* text) {
        engine().outbox.tell(&playerOf(client).entity, [&](Happenings& happenings) {
            happenings.texts.push_back({target, std::string(textOf(text))});
        });
    };
}

void fillEffectFunctions(abi::EngineFunctions& table) {
    table.precacheSound = [](const char* name) { return engine().resources.soundIndex(textOf(name)); };
    table.emitSound = emitSound;
    table.emitAmbientSound = emitAmbientSound;
    table.emitSoundTo = [](Edict* entity, abi::Channel channel, const char* name, float volume,
                           float attenuation, int flags, int pitch, abi::Destination, int, const Vec3*,
                           Edict*) { emitSound(entity, channel, name, volume, attenuation, flags, pitch); };

    table.fadeClientVolume = [](const Edict* client, int percent, int outSeconds, int holdSeconds,
                                int inSeconds) {
        engine().outbox.tell(&playerOf(client).entity, [&](Happenings& happenings) {
            happenings.commands.push_back(
                fl::format("soundfade {} {} {} {}", percent, holdSeconds, outSeconds, inSeconds));
        });
    };

    table.precacheEvent = [](int, const char* name) {
        return static_cast<uint16_t>(engine().resources.eventIndex(textOf(name)));
    };
    table.playEvent = playEvent;
    table.particleEffect = [](const Vec3& origin, const Vec3& direction, float colour, float count) {
        engine().outbox.tellAll([&](Happenings& happenings) {
            happenings.particles.push_back({origin, direction, toSteps(colour), toSteps(count)});
        });
    };
    table.lightStyle = [](int style, const char* pattern) {
        engine().outbox.setLightStyle(style, textOf(pattern));
    };
    table.decalIndex = [](const char* name) { return engine().resources.decalIndex(textOf(name)); };
    table.staticDecal = [](const Vec3& origin, int decal, int entity, int modelIndex) {
        if (decal >= 0) engine().resources.addStaticDecal({origin, decal, entity, modelIndex});
    };
}

void fillInfoFunctions(abi::EngineFunctions& table) {
    table.infoOf = [](Edict* client) -> char* {
        Player* player = engine().players.of(client);
        return player ? player->userInfo : engine().serverInfo;
    };
    table.infoValue = lastingInfoValue;
    table.setInfoValue = setInfo;
    table.setClientInfoValue = [](int, char* info, const char* key, const char* value) {
        setInfo(info, key, value);
    };
    table.removeInfoKey = [](char* info, const char* key) { setInfo(info, key, ""); };

    table.physicsInfo = [](const Edict* client) -> const char* { return playerOf(client).physicsInfo; };
    table.physicsValue = [](const Edict* client, const char* key) {
        return lastingInfoValue(playerOf(client).physicsInfo, key);
    };
    table.setPhysicsValue = [](const Edict* client, const char* key, const char* value) {
        setInfo(playerOf(client).physicsInfo, key, value);
    };
}

}  // namespace

void playEvent(int flags, const Edict* invoker, uint16_t event, float delay, const Vec3* origin,
               const Vec3* angles, float float1, float float2, int integer1, int integer2, abi::Bool boolean1,
               abi::Bool boolean2) {
    abi::EventArguments arguments{.origin = origin ? *origin : Vec3(0),
                                  .angles = angles ? *angles : Vec3(0),
                                  .floats = {float1, float2},
                                  .integers = {integer1, integer2},
                                  .booleans = {boolean1, boolean2}};
    engine().player().aim.redirect(invoker, arguments);
    engine().outbox.playEvent(invoker, {event, flags, delay, arguments});
}

void fillClientFunctions(abi::EngineFunctions& table) {
    fillMessageFunctions(table);
    fillEffectFunctions(table);
    fillInfoFunctions(table);

    table.setView = [](const Edict* client, const Edict* camera) {
        playerOf(client).setCamera(const_cast<Edict*>(camera));
    };
    table.setClientMaxSpeed = [](Edict* client, float speed) {
        if (client) client->vars.maxSpeed = speed;
    };
}

}  // namespace fl::server::inline FL_WIDTH::bridge
