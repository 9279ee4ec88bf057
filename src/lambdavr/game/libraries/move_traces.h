// What a trace through a list of abi::MoveBody means, for the server's player and the client's effects alike.
#pragma once

#include <span>

#include "goldsrc/abi/player_move.h"
#include "goldsrc/world/trace.h"

namespace fl::libraries::inline FL_WIDTH {

// Which bodies a trace leaves out. The world is the first.
struct MoveFilter {
    int flags = 0;  // Bits of abi::move_trace.
    int body = -1;
    abi::PlayerMove::BodyFilter rejects = nullptr;

    bool leavesOut(int index, abi::MoveBody& described) const {
        using namespace abi::move_trace;
        return index == body || described.solid == abi::Solid::Not || (index > 0 && (flags & kWorldOnly)) ||
               ((flags & kIgnoreStudio) && described.studioModel) ||
               ((flags & kIgnoreGlass) && described.renderMode != abi::RenderMode::Normal) ||
               (rejects && rejects(&described));
    }
};

// GoldSrc's sizes, which a game may change.
inline Box standardBoxOf(abi::PlayerHull hull) {
    switch (hull) {
        case abi::PlayerHull::Standing: return world::boxOf(world::Hull::Standing);
        case abi::PlayerHull::Ducked: return world::boxOf(world::Hull::Ducked);
        case abi::PlayerHull::Large: return world::boxOf(world::Hull::Large);
        default: return {};
    }
}

inline abi::Sweep sweepOf(const world::Trace& trace) {
    return {trace.allSolid, trace.startSolid, trace.inOpen,       trace.inWater,
            trace.fraction, trace.end,        trace.plane.normal, trace.plane.distance};
}

// `traceBody` gives the world::Trace through one body.
abi::MoveTrace nearestHit(std::span<abi::MoveBody> bodies, Vec3 start, Vec3 end, const MoveFilter& filter,
                          const auto& traceBody) {
    abi::MoveTrace nearest{.sweep = {.fraction = 1, .end = end}, .body = -1};
    for (int index = 0; index < std::ssize(bodies) && nearest.sweep.fraction > 0; ++index) {
        if (filter.leavesOut(index, bodies[index])) continue;
        world::Trace trace = traceBody(bodies[index]);
        if (trace.startSolid) {  // Unlike an entity, these may not move out of what they are in.
            trace.fraction = 0;
            trace.end = start;
        }
        if (trace.fraction < nearest.sweep.fraction) nearest = {sweepOf(trace), index, {}, trace.hitGroup};
    }
    return nearest;
}

}  // namespace fl::libraries::inline FL_WIDTH
