#include "lambdavr/game/server/physics/liquids.h"

#include "lambdavr/game/server/physics/base_velocity.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr float kCurrentSpeedPerLevel = 50;
constexpr int kDepthHalvings = 7;

bool isLiquid(int contents) {
    return contents <= abi::contents::kWater && contents > abi::contents::kTranslucent &&
           contents != abi::contents::kSky;
}

Vec3 flowOf(int current) {
    static const Vec3 directions[] = {{1, 0, 0}, {0, 1, 0}, {-1, 0, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}};
    return directions[abi::contents::kCurrentEast - current];
}

// World bounds are a unit larger than the entity.
Vec3 undersideOf(const EntityVars& vars) {
    return {Vec2(vars.worldBounds.centre()), vars.worldBounds.min.z + 1};
}

}  // namespace

bool Liquids::isWet(Vec3 point) {
    return isLiquid(collision_.contentsAt(point));
}

void Liquids::update(Edict& entity) {
    EntityVars& vars = entity.vars;
    const int contents = collision_.contentsWithCurrents(undersideOf(vars));
    const bool wet = isLiquid(contents);
    const bool justSpawned = vars.waterType == 0;
    if (!justSpawned && wet != isLiquid(vars.waterType) && vars.moveType != MoveType::Noclip)
        crossSurface(entity, wet);

    vars.waterType = wet ? Collision::withoutCurrent(contents) : abi::contents::kEmpty;
    vars.waterLevel = wet ? levelOf(vars) : 0;
    vars.flags = wet ? vars.flags | flag::kInWater : vars.flags & ~flag::kInWater;
    if (Collision::isCurrent(contents))
        addBaseVelocity(vars, flowOf(contents) * kCurrentSpeedPerLevel * static_cast<float>(vars.waterLevel));
}

int Liquids::levelOf(const EntityVars& vars) {
    const Vec3 waist = vars.worldBounds.centre();
    if (!isWet(waist)) return 1;
    return isWet(waist + vars.viewOffset) ? 3 : 2;
}

void Liquids::crossSurface(Edict& entity, bool entering) {
    if (entering) entity.vars.velocity.z *= 0.5f;
    outbox_.playSound(entity, {.name = entering ? "player/pl_wade1.wav" : "player/pl_wade2.wav",
                               .attenuation = abi::sound::kNormalAttenuation});
}

float Liquids::depthOf(const EntityVars& vars) {
    const Vec3 underside = undersideOf(vars);
    float wet = 0;
    float dry = vars.size.z;
    if (isWet(underside + Vec3(0, 0, dry))) return dry;
    for (int i = 0; i < kDepthHalvings; ++i) {
        const float middle = (wet + dry) / 2;
        (isWet(underside + Vec3(0, 0, middle)) ? wet : dry) = middle;
    }
    return (wet + dry) / 2;
}

}  // namespace fl::server::inline FL_WIDTH
