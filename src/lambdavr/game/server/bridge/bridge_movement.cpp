// The functions that the library's player movement calls.
#include <algorithm>

#include "goldsrc/world/surfaces.h"
#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH::bridge {
namespace {

using Filter = PlayerMovement::Filter;
using BodyFilter = abi::PlayerMove::BodyFilter;

abi::MoveTrace* keep(const abi::MoveTrace& trace) {
    return &(engine().lastMoveTrace = trace);
}

PlayerMovement& movement() {
    return engine().playerMovement;
}

const goldsrc::Model& modelOf(const abi::Model* handle) {
    return Resources::modelOfHandle(handle);
}

void print(const Formatted& formatted) {
    if (engine().game.cvars.developerLevel() >= 1) printForLibrary(formatted.text());
}

// Rows of figures for debugging, redrawn in every frame: a log has no use for them.
void printAtRow(int /*row*/, const Formatted& /*formatted*/) {}

// The trace is of where the player is, not of the place being tried.
int testPosition(const Vec3& origin, abi::MoveTrace* trace, BodyFilter rejects) {
    const abi::PlayerMove& state = movement().state();
    if (trace) *trace = movement().trace(state.hull, state.origin, state.origin, {.rejects = rejects});
    return movement().bodyAt(origin, {.rejects = rejects});
}

// The library only passes the tree back, so it holds the model, and the hull's number as its first node.
const abi::ClipHull* hullOfBody(abi::MoveBody* body, Vec3& offset) {
    const Box mover = movement().boxOf(movement().state().hull);
    offset = body->origin + world::hullOffset(mover);
    const abi::Model* model = body->brushModel;
    return &(engine().lastHull = {.nodes = model, .firstNode = static_cast<int>(world::hullFor(mover))});
}

int hullContents(const abi::ClipHull* hull, int /*node*/, const Vec3& point) {
    const void* handle = hull->nodes;
    if (!handle) return abi::contents::kEmpty;
    const goldsrc::Model& model = modelOf(static_cast<const abi::Model*>(handle));
    return static_cast<int>(
        world::hullContents(*model.bsp, model.submodel, static_cast<world::Hull>(hull->firstNode), point));
}

float traceBody(abi::MoveBody* body, const Vec3& start, const Vec3& end, abi::ModelTrace* result) {
    const auto brushes = engine().shapes.brushesOf(engine().entities[body->entity]);
    const world::Trace trace =
        brushes ? world::traceBrush(*brushes, {}, start, end) : world::Trace{.end = end};
    *result = {libraries::sweepOf(trace)};
    return trace.fraction;
}

const char* traceBodyTexture(int body, const Vec3& start, const Vec3& end) {
    const abi::PlayerMove& state = movement().state();
    if (body < 0 || body >= state.solidCount) return nullptr;
    return traceTexture(&engine().entities[state.solids[body].entity], start, end);
}

void fillCollisionFunctions(abi::PlayerMove& move) {
    move.tracePlayer = [](const Vec3& start, const Vec3& end, int flags, int ignoredBody) {
        return movement().trace(movement().state().hull, start, end, Filter{flags, ignoredBody});
    };
    move.tracePlayerFiltered = [](const Vec3& start, const Vec3& end, int flags, BodyFilter rejects) {
        return movement().trace(movement().state().hull, start, end, {.flags = flags, .rejects = rejects});
    };
    move.traceLine = [](const Vec3& start, const Vec3& end, int, abi::PlayerHull hull, int ignoredBody) {
        return keep(movement().trace(hull, start, end, {.body = ignoredBody}));
    };
    move.traceLineFiltered = [](const Vec3& start, const Vec3& end, int, abi::PlayerHull hull,
                                BodyFilter rejects) {
        return keep(movement().trace(hull, start, end, {.rejects = rejects}));
    };
    move.testPosition = [](const Vec3& origin, abi::MoveTrace* trace) {
        return testPosition(origin, trace, nullptr);
    };
    move.testPositionFiltered = testPosition;
    move.stuckTouch = [](int body, abi::MoveTrace* trace) { movement().addTouch(body, *trace); };

    move.pointContents = [](const Vec3& point, int* withCurrents) {
        const int contents = engine().collision.contentsWithCurrents(point);
        if (withCurrents) *withCurrents = contents;
        return Collision::withoutCurrent(contents);
    };
    move.worldContents = [](const Vec3& point) { return engine().shapes.worldContentsAt(point); };
    move.hullOfBody = hullOfBody;
    move.hullContents = hullContents;
    move.traceBody = traceBody;
    move.traceTexture = traceBodyTexture;

    // Another engine's addition, which answers with that engine's own structure.
    move.traceSurface = [](int, const Vec3&, const Vec3&) -> void* { return nullptr; };

    move.modelType = [](const abi::Model* handle) {
        const goldsrc::Model& model = modelOf(handle);
        return model.bsp      ? abi::ModelType::Brush
               : model.studio ? abi::ModelType::Studio
                              : abi::ModelType::Sprite;
    };
    move.modelBounds = [](const abi::Model* handle, Vec3& min, Vec3& max) {
        min = modelOf(handle).bounds.min;
        max = modelOf(handle).bounds.max;
    };
}

}  // namespace

void fillMovementFunctions(abi::PlayerMove& move, const abi::EngineFunctions& table) {
    fillCollisionFunctions(move);

    move.infoValue = table.infoValue;
    move.randomInteger = table.randomInteger;
    move.randomFloat = table.randomFloat;
    move.clockSeconds = [] { return engine().game.uptime; };
    fillFormatting<print>(move.print);
    move.printDebug = move.print;
    fillFormatting<printAtRow, int>(move.printAtRow);

    move.fileSize = table.fileSize;
    move.loadFile = [](const char* name, int, int* size) {
        return libraries::loadFile(engine().files, name, size);
    };
    move.freeFile = table.freeFile;
    move.readLine = abi::readLine;

    move.playSound = [](abi::Channel channel, const char* name, float volume, float attenuation, int flags,
                        int pitch) {
        if (textOf(name).empty()) return;
        engine().outbox.playSound(engine().entities.player(),
                                  {name, 0, channel, {}, volume, attenuation, flags, pitch},
                                  Outbox::Cause::Movement);
    };
    move.playEvent = [](int flags, int, auto... rest) {
        playEvent(flags, &engine().entities.player(), rest...);
    };
    move.particle = [](const Vec3& origin, int colour, float, int, int) {
        engine().outbox.tellAll([&](protocol::Happenings& happenings) {
            happenings.particles.push_back({origin, {}, colour, 1});
        });
    };
}

}  // namespace fl::server::inline FL_WIDTH::bridge
