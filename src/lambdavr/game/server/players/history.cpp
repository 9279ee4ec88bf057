#include "lambdavr/game/server/players/history.h"

#include <algorithm>

#include "lambdavr/game/protocol/placements.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// As in client::Motion, which spreads each stride of a monster over the time until its next.
constexpr double kStrideSeconds = 0.1;
constexpr float kLeapUnits = 128;

bool isMovingPusher(const EntityVars& vars) {
    return vars.moveType == MoveType::Push && !(isZero(vars.velocity) && isZero(vars.angularVelocity));
}

}  // namespace

// Not a brush that stands still: it is part of a wall, whoever looks at it.
bool History::isTarget(const Edict& entity) {
    const EntityVars& vars = entity.vars;
    return !entity.free && vars.takeDamage != 0 && vars.health > 0 && vars.solid != Solid::Not &&
           (vars.solid != Solid::Bsp || isMovingPusher(vars));
}

void History::record() {
    std::erase_if(tracks_,
                  [&](const auto& entry) { return entities_[entry.first].serial != entry.second.serial; });
    for (const Edict& entity : entities_.slots()) {
        if (entity.free || !(isTarget(entity) || isMovingPusher(entity.vars))) continue;
        tracks_[entities_.indexOf(entity)].serial = entity.serial;
    }
    for (auto& [index, track] : tracks_) extend(track, entities_[index].vars);
    recorded_ = game_.time;
}

void History::extend(Track& track, const EntityVars& vars) const {
    std::deque<Sample>& samples = track.samples;
    const world::Placement now{vars.origin, vars.angles};
    const bool thought = std::exchange(track.thinkTime, vars.animationTime) != vars.animationTime;
    if (samples.empty() || !(glm::distance(samples.back().placement.origin, now.origin) < kLeapUnits)) {
        samples = {{game_.time, now}};
        return;
    }

    const Sample last = samples.back();
    const Vec3 move = now.origin - last.placement.origin;
    const Vec3 stride = thought && vars.moveType == MoveType::Step ? move - track.carried : Vec3(0);
    track.carried = move - stride;
    if (isZero(move) && now.angles == last.placement.angles) return;
    if (last.time < recorded_) samples.push_back({recorded_, last.placement});
    samples.push_back({game_.time, now, stride});
    while (samples[1].time < game_.time - kSeconds - kStrideSeconds) samples.pop_front();
}

world::Placement History::placementAt(const Edict& entity, double time) const {
    const auto found = tracks_.find(entities_.indexOf(entity));
    if (found == tracks_.end() || found->second.serial != entity.serial)
        return {entity.vars.origin, entity.vars.angles};

    const std::deque<Sample>& samples = found->second.samples;
    const auto next = std::ranges::upper_bound(samples, time, {}, &Sample::time);
    if (next == samples.begin()) return next->placement;
    world::Placement shown = next[-1].placement;
    if (next != samples.end()) {
        const auto share = static_cast<float>((time - next[-1].time) / (next->time - next[-1].time));
        shown =
            protocol::between(shown, {next->placement.origin - next->stride, next->placement.angles}, share);
    }
    for (auto past = next; past != samples.begin() && past[-1].time > time - kStrideSeconds; --past)
        shown.origin -= past[-1].stride * static_cast<float>(1 - (time - past[-1].time) / kStrideSeconds);
    return shown;
}

}  // namespace fl::server::inline FL_WIDTH
