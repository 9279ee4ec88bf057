// Entities, models, traces and events.
#include "core/base/text.h"
#include "lambdavr/game/client/bridge.h"
#include "lambdavr/game/libraries/common_functions.h"
#include "lambdavr/game/libraries/move_traces.h"

namespace fl::client::inline FL_WIDTH::bridge {
namespace {

using abi::Bool;
using abi::MoveTrace;

const protocol::LevelInfo* levelInfo() {
    return session().level ? session().level->info.get() : nullptr;
}

const char* nameAt(const std::vector<std::string> protocol::LevelInfo::* list, int index) {
    if (levelInfo() == nullptr) return nullptr;
    const std::vector<std::string>& names = levelInfo()->*list;
    return static_cast<size_t>(index) < names.size() ? names[index].c_str() : nullptr;
}

uint16_t findEvent(const char* name) {
    for (uint16_t index = 1; const char* known = nameAt(&protocol::LevelInfo::events, index); ++index) {
        if (equalsIgnoringCase(known, textOf(name))) return index;
    }
    return 0;
}

Bool isDucking() {
    return (session().player.clientData.flags & abi::flag::kDucking) != 0;
}

void playEvent(int flags, const abi::Edict* /*invoker*/, uint16_t index, float delay, const Vec3* origin,
               const Vec3* angles, float float1, float float2, int integer1, int integer2, Bool boolean1,
               Bool boolean2) {
    const protocol::PlayerState& player = session().player;
    if ((flags & abi::event::kServerOnly) != 0) return;
    const protocol::Event event{
        index,
        flags,
        delay,
        {.entity = player.index,
         .origin = origin != nullptr && *origin != Vec3(0) ? *origin : player.origin,
         .angles = angles != nullptr && *angles != Vec3(0) ? *angles : player.viewAngles,
         .velocity = player.clientData.velocity,
         .ducking = isDucking(),
         .floats = {float1, float2},
         .integers = {integer1, integer2},
         .booleans = {boolean1, boolean2}}};
    if (!session().prediction.takes(event)) session().queueEvent(event);
}

void playSound(int entity, const Vec3* origin, abi::Channel channel, const char* name, float volume,
               float attenuation, int flags, int pitch) {
    world().sounds.push_back({std::string(textOf(name)), entity, channel,
                              origin != nullptr ? *origin : world().head, volume, attenuation, flags, pitch});
}

void stopSound(int entity, abi::Channel channel, const char* name) {
    playSound(entity, nullptr, channel, name, 0, 0, abi::sound::kStop, abi::sound::kNormalPitch);
}

int pointContents(const Vec3& point, int* withCurrents) {
    const int contents = fx().solids.contentsAt(point);
    if (withCurrents != nullptr) *withCurrents = contents;
    const bool flows = contents <= abi::contents::kCurrentEast && contents >= abi::contents::kCurrentDown;
    return flows ? abi::contents::kWater : contents;
}

const char* traceTexture(int body, const Vec3& start, const Vec3& end) {
    const goldsrc::MapTexture* texture = fx().solids.textureAlong(body, start, end);
    return texture != nullptr ? texture->name.c_str() : nullptr;
}

}  // namespace

const abi::Model* findModel(const char* name, int* index) {
    const int found = world().models.indexOf(textOf(name));
    if (index != nullptr) *index = found;
    return found != 0 ? world().models.byIndex(found) : world().models.load(textOf(name));
}

void fillWorldFunctions(abi::ClientEngineFunctions& table) {
    table.entity = [](int index) { return world().entity(index); };
    table.player = [] { return &world().self(); };
    table.viewModel = [] { return &session().viewModel.entity; };
    table.showEntity = [](abi::EntityKind, abi::ClientEntity* entity) -> Bool {
        if (entity != nullptr && session().level) session().level->drawer.addLoose(*entity);
        return true;
    };
    table.findModel = findModel;
    table.model = [](int index) { return world().models.byIndex(index); };
    table.levelFile = [] { return session().level ? session().level->file.c_str() : ""; };
    table.gravity = [] { return world().gravity; };
    table.maxSpeed = [] { return session().player.clientData.maxSpeed; };
    table.isNoclipping = []() -> Bool { return world().self().current.moveType == abi::MoveType::Noclip; };

    table.pointContents = pointContents;
    table.waterEntity = [](const Vec3& point) {
        const abi::ClientEntity* liquid = fx().solids.liquidAt(point);
        return liquid != nullptr ? liquid->index : -1;
    };
    table.traceLine = [](const Vec3& start, const Vec3& end, int, abi::PlayerHull hull, int ignoredBody) {
        return &(session().library.lastTrace = fx().solids.trace(start, end, 0, hull, ignoredBody));
    };
    table.angleVectors = [](const Vec3& angles, Vec3* forward, Vec3* right, Vec3* up) {
        const world::Directions directions = world::directionsOf(angles);
        if (forward != nullptr) *forward = directions.forward;
        if (right != nullptr) *right = directions.right;
        if (up != nullptr) *up = directions.up;
    };

    // Only the head aims the view.
    table.viewAngles = [](Vec3& angles) { angles = session().library.viewAngles; };
    makeAllInert(table.setViewAngles, table.advanceShake, table.applyShake);
}

// The library moves nobody. But it reads the materials' names through this, and mods trace.
void fillMovementFunctions(abi::PlayerMove& move, const abi::ClientEngineFunctions& table) {
    move.loadFile = table.loadFile;
    move.freeFile = table.freeFile;
    move.readLine = abi::readLine;
    move.fileSize = [](const char* name) { return libraries::fileSize(session().files, name); };
    move.randomInteger = table.randomInteger;
    move.randomFloat = table.randomFloat;
    move.clockSeconds = table.clockSeconds;
    move.print = table.print;
    move.printDebug = table.printDebug;
    move.printAtRow = table.printAtRow;

    move.traceLine = table.traceLine;
    move.pointContents = table.pointContents;
    move.worldContents = [](const Vec3& point) { return fx().solids.contentsAt(point); };
    move.tracePlayer = [](const Vec3& start, const Vec3& end, int flags, int ignoredBody) {
        return fx().solids.trace(start, end, flags, abi::PlayerHull::Standing, ignoredBody);
    };
    move.traceTexture = traceTexture;
}

void fillEventFunctions(abi::EventFunctions& table) {
    table.playSound = playSound;
    table.stopSound = stopSound;
    table.soundName = [](int index) { return nameAt(&protocol::LevelInfo::sounds, index); };
    table.modelIndex = [](const char* name) { return world().models.indexOf(textOf(name)); };
    table.animateWeapon = [](int sequence, int body) {
        if (!session().prediction.takesAnimation(sequence, body))
            session().viewModel.animate(sequence, body, world().time);
    };

    table.isLocal = [](int playerIndex) -> Bool { return playerIndex == session().player.index - 1; };
    table.isDucking = isDucking;
    table.viewOffset = [](Vec3& offset) { offset = session().player.viewOffset; };
    table.hullBounds = [](abi::PlayerHull hull, Vec3* min, Vec3* max) {
        if (min != nullptr) *min = libraries::standardBoxOf(hull).min;
        if (max != nullptr) *max = libraries::standardBoxOf(hull).max;
    };

    // Other players are hit where they are seen.
    makeAllInert(table.predictPlayers, table.pushBodies);
    table.addPlayerBodies = [](int exceptPlayerIndex) { fx().solids.addPlayers(exceptPlayerIndex + 1); };
    table.popBodies = [] { fx().solids.removePlayers(); };
    table.body = [](int body) { return fx().solids.body(body); };
    table.entityHit = [](const MoveTrace* trace) {
        const abi::MoveBody* body = fx().solids.body(trace->body);
        return body != nullptr ? body->entity : -1;
    };
    table.setTraceHull = [](abi::PlayerHull hull) { session().library.traceHull = hull; };
    table.trace = [](const Vec3& start, const Vec3& end, int flags, int ignoredBody, MoveTrace* result) {
        *result = fx().solids.trace(start, end, flags, session().library.traceHull, ignoredBody);
    };
    table.traceFiltered = [](const Vec3& start, const Vec3& end, int flags,
                             abi::PlayerMove::BodyFilter filter, MoveTrace* result) {
        *result = fx().solids.trace(start, end, flags, session().library.traceHull, -1, filter);
    };
    table.traceTexture = traceTexture;

    table.findEvent = findEvent;
    table.eventIndex = [](int, const char* name) { return findEvent(name); };
    table.eventName = [](uint16_t index) { return nameAt(&protocol::LevelInfo::events, index); };
    table.playEvent = playEvent;
    table.cancelEvents = [](int entity, const char* name) {
        std::erase_if(session().events, [entity, index = findEvent(name)](const Session::DueEvent& due) {
            return due.event.index == index && due.event.arguments.entity == entity;
        });
    };
    leaveUnfilled<"EV_StopAllSounds">(table.stopChannel);
    leaveUnfilled<"EV_TraceSurface">(table.traceSurface);
}

}  // namespace fl::client::inline FL_WIDTH::bridge
