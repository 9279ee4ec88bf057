#include "server/level.h"

#include <algorithm>

#include "base/error.h"
#include "server/engine.h"

namespace fl::server {
namespace {

// Games walk the whole array of edicts, so it is kept as short as Half-Life's own unless more is needed.
constexpr int kUsualEntityLimit = 1200;
constexpr int kEntityHeadroom = 600;

// Before the player arrives, items drop to the floor and doors find their partners.
constexpr int kSettlingSteps = 2;
constexpr float kSettlingStepSeconds = 0.1f;

std::string checkedMapName(std::string_view given) {
    std::string name = goldsrc::canonicalName(given);
    if (name.ends_with(".bsp")) name.resize(name.size() - 4);
    if (name.empty() || name.size() > kMaxMapNameBytes || name.find_first_of("/;\"") != std::string::npos)
        fail("\"{}\" is not a map's name: give that of a file in maps/, of at most {} letters",
             console::quotable(given), kMaxMapNameBytes);
    return name;
}

// A bare yaw, with two special values, from the days before "angles".
std::string anglesFromYaw(std::string_view text, Vec3 current) {
    const float yaw = console::parseNumber(text);
    if (yaw == -1) return "-90 0 0";
    if (yaw == -2) return "90 0 0";
    return format("{} {} {}", current.x, yaw, current.z);
}

// The library may write into the strings, so it gets copies.
void setKey(Game& game, Edict& entity, const goldsrc::KeyValue& pair) {
    std::string key(trim(pair.key));
    std::string value = pair.value;
    if (key.empty() || value.empty() || key == "wad" || key == "classname") return;
    if (key == "angle") {
        key = "angles";
        value = anglesFromYaw(value, entity.vars.angles);
    }
    abi::KeyValue argument{game.strings.at(entity.vars.className), key.data(), value.data()};
    game.call.keyValue(&entity, &argument);
}

// False if the game has no such class or does not want the entity.
bool spawn(Engine& engine, Edict& entity, const goldsrc::MapEntity& source) {
    Game& game = engine.game;
    if (!engine.entities.construct(entity, game.intern(source.value("classname")))) return false;
    for (const goldsrc::KeyValue& pair : source.pairs)
        if (!entity.free) setKey(game, entity, pair);
    return !entity.free && game.call.spawn(&entity) >= 0 && !hasAny(entity.vars, flag::kKillMe);
}

// Whatever keys the map gave it, the world is the map, and stays where it is.
void fixWorld(Engine& engine) {
    EntityVars& vars = engine.entities.world().vars;
    const goldsrc::Model& model = *engine.resources.model(1);
    vars.modelIndex = 1;
    vars.model = engine.game.intern(model.name);
    vars.solid = Solid::Bsp;
    vars.moveType = MoveType::Push;
    vars.origin = vars.angles = vars.velocity = vars.angularVelocity = Vec3(0);
}

// Leaves a blank level, to be filled with entities.
void beginLevel(Engine& engine, const std::string& name, const std::vector<goldsrc::ModelPtr>& map) {
    Game& game = engine.game;
    game.strings.makeRoom();
    game.settings.resetForNewLevel();
    game.time = 1;
    game.setGlobalTime(game.time);
    game.globals.mapName = game.intern(name);
    game.globals.startSpot = 0;
    game.globals.forceRetouch = 0;

    const goldsrc::Bsp& bsp = *map[0]->bsp;
    const int needed = static_cast<int>(bsp.entities.size()) + kEntityHeadroom;
    engine.entities.beginLevel(std::max({kUsualEntityLimit, engine.files.game().edicts, needed}),
                               map[0]->bounds);
    engine.resources.beginLevel(name, map);
    engine.visibility.beginLevel(bsp);
    engine.pushers.beginLevel();
    fixWorld(engine);
}

void spawnEntities(Engine& engine) {
    const std::vector<goldsrc::MapEntity>& sources = engine.resources.map()->entities;
    if (sources[0].value("classname") != "worldspawn" || !spawn(engine, engine.entities.world(), sources[0]))
        engine.game.raiseFault("its first entity must be the worldspawn");
    fixWorld(engine);

    for (const goldsrc::MapEntity& source : std::span(sources).subspan(1)) {
        throwAnyFault(engine);
        if (source.value("classname") == "worldspawn") continue;
        Edict* entity = engine.entities.create();
        if (entity && !spawn(engine, *entity, source)) engine.entities.remove(*entity);
    }
    throwAnyFault(engine);
}

void activate(Engine& engine) {
    Game& game = engine.game;
    game.call.activate(&engine.entities.world(), engine.entities.count(), game.globals.maxClients);
    engine.activated = true;
    game.settings.refresh();
    game.step = kSettlingStepSeconds;
    for (int i = 0; i < kSettlingSteps; ++i) engine.physics.run();
    throwAnyFault(engine);
}

}  // namespace

std::string mapFileOf(std::string_view name) {
    return format("maps/{}.bsp", name);
}

void startNewGame(Engine& engine, std::string_view mapName) {
    const std::string name = checkedMapName(mapName);
    const std::vector<goldsrc::ModelPtr> map = engine.models.loadMap(mapFileOf(name));

    endLevel(engine);
    engine.game.call.resetGlobalState();
    beginLevel(engine, name, map);
    spawnEntities(engine);
    activate(engine);
    engine.player.join();
    throwAnyFault(engine);
    engine.models.dropUnused();
}

void endLevel(Engine& engine) {
    if (engine.libraryIsWaiting) fail("the game cannot change the level with a command that it waits for");
    engine.player.leave();
    if (std::exchange(engine.activated, false)) engine.game.call.deactivate();
    engine.entities.clear();
    engine.visibility.endLevel();
    engine.shapes.forgetPose();
    engine.resources.endLevel();
    engine.outbox.clear();
    engine.snapshot = {};
    engine.unsimulatedMs = 0;
    engine.request.reset();
    engine.game.fault.clear();
}

void throwAnyFault(Engine& engine) {
    if (engine.game.fault.empty()) return;
    const std::string reason = format("{}: {}", engine.resources.map()->name, engine.game.fault);
    endLevel(engine);
    throw Error(reason);
}

}  // namespace fl::server
