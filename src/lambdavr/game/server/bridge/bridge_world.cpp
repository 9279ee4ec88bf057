// The engine functions that ask about space: traces, steps, visibility, light and angles.
#include "goldsrc/world/surfaces.h"
#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH::bridge {
namespace {

Mover moverFor(const Box& bounds, int mode, Edict* ignored) {
    const int kind = mode & ~abi::trace::kIgnoreGlass;
    const Obstacles obstacles = kind == abi::trace::kIgnoreMonsters ? Obstacles::Brushes
                                : kind == abi::trace::kMissile      ? Obstacles::AllForMissile
                                                                    : Obstacles::All;
    return {bounds, ignored, obstacles, (mode & abi::trace::kIgnoreGlass) != 0};
}

Box boxOf(abi::Hull hull) {
    return static_cast<unsigned>(hull) < goldsrc::kHullCount ? world::boxOf(static_cast<world::Hull>(hull))
                                                             : Box{};
}

void report(const Hit& hit, abi::TraceResult* result) {
    engine().collision.publish(hit);
    if (!result) return;
    *result = {hit.allSolid, hit.startSolid,     hit.inOpen,       hit.inWater, hit.fraction,
               hit.end,      hit.plane.distance, hit.plane.normal, hit.entity,  hit.hitGroup};
}

// Games use the entity of a line unchecked, so a line that hits nothing names the world.
void traceLine(const Vec3& start, const Vec3& end, int mode, Edict* ignored, abi::TraceResult* result) {
    if (const std::optional<Hit> atHand = engine().player().use.traceLine(start, end))
        return report(*atHand, result);
    Hit hit = engine().collision.trace(moverFor({}, mode, ignored), start, end);
    if (!hit.entity) hit.entity = &engine().entities.world();
    report(hit, result);
}

abi::Bool traceMonsterHull(Edict* entity, const Vec3& start, const Vec3& end, int mode, Edict* ignored,
                           abi::TraceResult* result) {
    if (!entity) return false;
    Mover mover = moverFor(entity->vars.bounds, mode, ignored);
    mover.stoppedByMonsterClip = hasAny(entity->vars, flag::kMonsterClip);
    const Hit hit = engine().collision.trace(mover, start, end);
    report(hit, result);
    return hit.allSolid || hit.fraction < 1;
}

// Brushes count here even if they are not solid.
void traceModel(const Vec3& start, const Vec3& end, abi::Hull hull, Edict* entity, abi::TraceResult* result) {
    if (!entity) return;
    Shapes& shapes = engine().shapes;
    const auto brushes = shapes.brushesOf(*entity);
    const world::Trace trace = brushes ? world::traceBrush(*brushes, boxOf(hull), start, end)
                                       : shapes.trace(*entity, boxOf(hull), start, end);
    report({trace, trace.fraction < 1 || trace.startSolid ? entity : nullptr}, result);
}

// From 0 to 255. Switched lights count as they are now; flickering ones by their first value.
int illumination(Edict* entity) {
    const goldsrc::Bsp* map = engine().resources.map();
    if (!entity || !map) return 0;
    std::array<float, protocol::kLightStyleCount> scales{};
    for (size_t style = 0; style < scales.size(); ++style) {
        const std::string& pattern = engine().outbox.lightStyles[style];
        scales[style] = pattern.empty() ? 1 : static_cast<float>(pattern[0] - 'a') / ('m' - 'a');
    }
    const Vec3 light = world::lightAt(*map, entity->vars.origin, scales);
    return static_cast<int>(glm::clamp((light.r + light.g + light.b) / 3, 0.0f, 1.0f) * 255);
}

void angleVectors(const Vec3& angles, Vec3* forward, Vec3* right, Vec3* up) {
    const world::Directions directions = world::directionsOf(angles);
    if (forward) *forward = directions.forward;
    if (right) *right = directions.right;
    if (up) *up = directions.up;
}

void fillTraceFunctions(abi::EngineFunctions& table) {
    table.traceLine = traceLine;
    table.traceHull = [](const Vec3& start, const Vec3& end, int mode, abi::Hull hull, Edict* ignored,
                         abi::TraceResult* result) {
        report(engine().collision.trace(moverFor(boxOf(hull), mode, ignored), start, end), result);
    };
    table.traceMonsterHull = traceMonsterHull;
    table.traceModel = traceModel;
    table.traceToss = [](Edict* entity, Edict* ignored, abi::TraceResult* result) {
        if (entity) report(engine().freeBodies.predictToss(*entity, ignored), result);
    };
    table.traceTexture = traceTexture;
    table.pointContents = [](const Vec3& point) { return engine().collision.contentsAt(point); };
    table.setGroupMask = [](int, int operation) {
        engine().collision.setGroupsMeetWhenDisjoint(operation != 0);
    };
}

void fillMonsterFunctions(abi::EngineFunctions& table) {
    table.walkMove = [](Edict* entity, float yaw, float distance, abi::WalkMode mode) -> abi::Bool {
        return isLive(entity) && engine().monsters.walk(*entity, yaw, distance, mode);
    };
    table.moveToOrigin = [](Edict* entity, const Vec3& goal, float distance, abi::ChaseMode mode) {
        if (isLive(entity)) engine().monsters.chase(*entity, goal, distance, mode);
    };
    table.dropToFloor = [](Edict* entity) {
        return isLive(entity) ? engine().monsters.dropToFloor(*entity) : 0;
    };
    table.isOnFloor = [](Edict* entity) -> abi::Bool {
        return isLive(entity) && engine().monsters.isSupported(*entity);
    };
    table.changeYaw = [](Edict* entity) {
        EntityVars& vars = entity->vars;
        vars.angles.y = turnTowards(vars.angles.y, vars.idealYaw, vars.yawSpeed);
    };
    table.changePitch = [](Edict* entity) {
        EntityVars& vars = entity->vars;
        vars.angles.x = turnTowards(vars.angles.x, vars.idealPitch, vars.pitchSpeed);
    };
}

void fillVisibilityFunctions(abi::EngineFunctions& table) {
    table.visibleSetAround = [](const Vec3& origin) { return engine().visibility.viewSetAround(origin); };

    // No set means everything. With no network to spare, the mixer alone decides what is heard.
    table.audibleSetAround = [](const Vec3&) -> uint8_t* { return nullptr; };
    table.isInSet = [](const Edict* entity, const uint8_t* set) -> abi::Bool {
        return isLive(entity) && engine().visibility.isInSet(*entity, set);
    };
    table.findVisibleClient = [](Edict* viewer) {
        return viewer ? &engine().visibility.clientVisibleTo(*viewer) : &engine().entities.world();
    };
    table.chainVisibleEntities = [](Edict* viewer) {
        return viewer ? &engine().visibility.chainVisibleTo(*viewer) : &engine().entities.world();
    };
    table.illumination = illumination;
}

}  // namespace

const char* traceTexture(Edict* entity, const Vec3& start, const Vec3& end) {
    const auto brushes = engine().shapes.brushesOf(entity ? *entity : engine().entities.world());
    const goldsrc::MapTexture* texture = brushes ? world::traceTexture(*brushes, start, end) : nullptr;
    return texture ? texture->name.c_str() : nullptr;
}

void fillWorldFunctions(abi::EngineFunctions& table) {
    fillTraceFunctions(table);
    fillMonsterFunctions(table);
    fillVisibilityFunctions(table);

    table.vectorToYaw = [](const Vec3& direction) { return world::yawOf(direction); };
    table.vectorToAngles = [](const Vec3& direction, Vec3& angles) { angles = world::anglesOf(direction); };
    table.angleVectors = angleVectors;
    table.makeVectors = [](const Vec3& angles) {
        abi::Globals& globals = engine().game.globals;
        angleVectors(angles, &globals.forward, &globals.right, &globals.up);
    };

    // There is no auto-aim in VR: shots go where the hand points, and the crosshair has nowhere to slide.
    table.aimVector = [](Edict*, float, Vec3& direction) { direction = engine().game.globals.forward; };
    table.crosshairAngle = [](const Edict*, float, float) {};
}

}  // namespace fl::server::inline FL_WIDTH::bridge
