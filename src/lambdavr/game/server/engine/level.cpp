#include "lambdavr/game/server/engine/level.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// Games walk the whole array of edicts, so it is kept as short as Half-Life's own unless more is needed.
constexpr int kUsualEntityLimit = 1200;
constexpr int kEntityHeadroom = 600;

// Before the player arrives, items drop to the floor and doors find their partners.
constexpr int kSettlingSteps = 2;
constexpr float kSettlingStepSeconds = 0.1f;

// A restored player is already there, and nothing must happen before they can act.
constexpr float kResumingStepSeconds = 0.001f;

constexpr int kNotInDeathmatch = 1 << 11;  // A spawn flag of any entity.

// Half-Life's library copies these names into arrays of 32 and 64 bytes, however long they are.
constexpr size_t kMaxLevelNameBytes = 31;
constexpr size_t kMaxGlobalNameBytes = 63;

void checkNamesFit(const LoadedMap& map) {
    const auto check = [&](std::string_view what, std::string_view name, size_t most) {
        if (name.size() > most)
            fail("{}: {} \"{}...\" is over the limit of {} bytes: shorten it", map.bsp().name, what,
                 console::quotable(name.substr(0, most)), most);
    };
    for (const goldsrc::MapEntity& entity : map.bsp().entities) {
        const bool isExit = entity.value("classname") == "trigger_changelevel";
        for (const auto& [key, value] : entity.pairs) {
            if (isExit && (key == "map" || key == "landmark"))
                check("a level change's " + key, value, kMaxLevelNameBytes);
            if (value.empty() || (!equalsIgnoringCase(key, "globalname") && key != "globalstate")) continue;
            check("the global name", value, kMaxGlobalNameBytes);
            check("it has global names, so its own name", map.name, kMaxLevelNameBytes);
        }
    }
}

// A bare yaw, with two special values, from the days before "angles".
std::string anglesFromYaw(std::string_view text, Vec3 current) {
    const float yaw = console::parseNumber(text);
    if (yaw == -1) return "-90 0 0";
    if (yaw == -2) return "90 0 0";
    return fl::format("{} {} {}", current.x, yaw, current.z);
}

// The library may write into the strings, so it gets copies.
void setKey(Game& game, Edict& entity, const goldsrc::KeyValue& pair) {
    auto [key, value] = pair;
    if (key.empty() || value.empty() || key == "wad") return;
    // The library would take it in any letter case, and then mistake the entity for one of that class.
    if (equalsIgnoringCase(key, "classname")) return;
    if (key == "angle") {
        key = "angles";
        value = anglesFromYaw(value, entity.vars.angles);
    }
    const libraries::SharedPtr<char> keyCopy = libraries::sharedCopy(key);
    const libraries::SharedPtr<char> valueCopy = libraries::sharedCopy(value);
    abi::KeyValue argument{game.strings.at(entity.vars.className), keyCopy.get(), valueCopy.get()};
    game.call.keyValue(&entity, &argument);
}

// False if the game has no such class or does not want the entity.
bool spawn(Engine& engine, Edict& entity, const goldsrc::MapEntity& source) {
    Game& game = engine.game;
    if (!engine.entities.construct(entity, game.intern(source.value("classname")))) return false;
    for (const goldsrc::KeyValue& pair : source.pairs)
        if (!entity.free) setKey(game, entity, pair);
    if (game.rules == protocol::Rules::Deathmatch && (entity.vars.spawnFlags & kNotInDeathmatch) &&
        &entity != &engine.entities.world())
        return false;
    return !entity.free && game.call.spawn(&entity) >= 0 && !hasAny(entity.vars, flag::kKillMe);
}

// The world's "sounds" key. Track 1 of a game's disc is its data.
void startMusic(Engine& engine) {
    const int track = std::exchange(engine.game.globals.cdTrack, 0);
    if (track <= 1 || track > UINT8_MAX) return;
    const auto byte = static_cast<uint8_t>(track);
    engine.outbox.tellAll([&](protocol::Happenings& happenings) {
        happenings.messages.push_back({abi::message::kCdTrack, {byte, byte}});
    });
}

}  // namespace

std::string checkedMapName(std::string_view given) {
    std::string name = goldsrc::canonicalName(given);
    if (name.ends_with(".bsp")) name.resize(name.size() - 4);
    if (name.empty() || name.size() > kMaxMapNameBytes || name.find_first_of(";\"") != std::string::npos)
        fail("\"{}\" is not a map's name: give that of a file in maps/, of at most {} letters",
             console::quotable(given), kMaxMapNameBytes);
    return name;
}

std::string mapFileOf(std::string_view name) {
    return fl::format("maps/{}.bsp", name);
}

LoadedMap loadMap(Engine& engine, std::string_view name, std::string_view file) {
    LoadedMap map{checkedMapName(name)};
    map.models = engine.models.loadMap(mapFileOf(map.name), file);
    checkNamesFit(map);
    return map;
}

void fixWorld(Engine& engine) {
    EntityVars& vars = engine.entities.world().vars;
    const goldsrc::Model& model = *engine.resources.model(1);
    vars.modelIndex = 1;
    vars.model = engine.game.intern(model.name);
    vars.solid = Solid::Bsp;
    vars.moveType = MoveType::Push;
    vars.origin = vars.angles = vars.velocity = vars.angularVelocity = Vec3(0);
}

void beginLevel(Engine& engine, const LoadedMap& map) {
    Game& game = engine.game;
    game.strings.makeRoom();
    game.cvars.resetForNewLevel(engine.hosting.rules);
    game.time = 1;
    game.setGlobalTime(game.time);
    game.globals.mapName = game.intern(map.name);
    game.globals.startSpot = 0;
    game.globals.forceRetouch = 0;
    game.rules = engine.hosting.rules;
    game.globals.coop = game.rules == protocol::Rules::Coop;
    game.globals.deathmatch = game.rules == protocol::Rules::Deathmatch;
    engine.physics.aroundStep = nullptr;
    if (game.rules != protocol::Rules::Alone)
        engine.physics.aroundStep = std::bind_front(&Attacks::runStep, &engine.attacks);

    const goldsrc::Bsp& bsp = map.bsp();
    const int needed = static_cast<int>(bsp.entities.size()) + kEntityHeadroom;
    engine.entities.beginLevel(std::max({kUsualEntityLimit, engine.files.game().edicts, needed}),
                               map.models[0]->bounds, engine.hosting.slots());
    engine.resources.beginLevel(map.name, map.models);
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

void activateLevel(Engine& engine) {
    Game& game = engine.game;
    throwAnyFault(engine);
    for (Edict& entity : engine.entities.slots())
        if (hasAny(entity.vars, flag::kKillMe)) engine.entities.remove(entity);
    game.setGlobalTime(game.time);
    game.call.activate(&engine.entities.world(), engine.entities.count(), game.globals.maxClients);
    engine.activated = true;
    game.cvars.refresh();

    const bool resuming = engine.entities.player().privateData != nullptr;
    game.step = resuming ? kResumingStepSeconds : kSettlingStepSeconds;
    const double start = game.time;
    for (int i = 0; i < (resuming ? 1 : kSettlingSteps); ++i) {
        engine.physics.run();
        game.time = start;  // What a map triggers at its start must wait for the player.
    }
    throwAnyFault(engine);

    for (Player& player : engine.players.all()) {
        if (player.seat == Seat::Empty || (player.seat == Seat::Guest && !player.entity.privateData))
            continue;
        if (const std::optional<std::string> refusal = player.join())
            game.raiseFault(fl::format("the game refused the player: {}", *refusal));
    }
    throwAnyFault(engine);
    startMusic(engine);
    engine.models.dropUnused();
}

void endLevel(Engine& engine) {
    if (engine.libraryIsWaiting) fail("the game cannot change the level with a command that it waits for");
    for (Player& player : engine.players.all()) player.leave();
    if (std::exchange(engine.activated, false)) engine.game.call.deactivate();
    engine.entities.clear();
    engine.contacts.endLevel();
    engine.history.clear();
    engine.party.level = {};
    engine.attacks.endLevel();
    engine.visibility.endLevel();
    engine.shapes.endLevel();
    engine.resources.endLevel();
    engine.outbox.clear();
    engine.snapshot = {};
    engine.unsimulatedMs = 0;
    engine.request.reset();
    engine.game.fault.clear();
}

void throwAnyFault(Engine& engine) {
    if (engine.game.fault.empty()) return;
    const std::string reason = fl::format("{}: {}", engine.resources.map()->name, engine.game.fault);
    endLevel(engine);
    engine.models.dropUnused();
    throw Error(reason);
}

}  // namespace fl::server::inline FL_WIDTH
