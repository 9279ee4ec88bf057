#include "lambdavr/game/client/entities/entity_effects.h"

#include <algorithm>

#include "goldsrc/world/visibility.h"
#include "lambdavr/game/client/effects/recipes.h"

namespace fl::client::inline FL_WIDTH {
namespace {

// The bit of a studio model's flags for each type of effects::trail.
constexpr std::array<int, 7> kTrailFlags{1 << 0, 1 << 1, 1 << 2, 1 << 4, 1 << 5, 1 << 6, 1 << 7};

const goldsrc::MapTexture* liquidTextureOf(const goldsrc::Bsp& bsp, int face) {
    const goldsrc::MapTexture& texture = bsp.textureOf(bsp.faces[face]);
    return texture.kind == goldsrc::TextureKind::Water ? &texture : nullptr;
}

// The leaf's own, or else the first of the model's.
const goldsrc::MapTexture* liquidTextureAt(const goldsrc::Bsp& bsp, int submodel, Vec3 point) {
    if (submodel == 0) {
        for (const int face : bsp.facesOf(bsp.leaves[world::leafAt(bsp, point)])) {
            if (const goldsrc::MapTexture* texture = liquidTextureOf(bsp, face)) return texture;
        }
    }
    const goldsrc::Submodel& model = bsp.submodels[submodel];
    for (int face = model.firstFace; face < model.firstFace + model.faceCount; ++face) {
        if (const goldsrc::MapTexture* texture = liquidTextureOf(bsp, face)) return texture;
    }
    return nullptr;
}

}  // namespace

void playEntityEffects(effects::Effects& fx, const abi::ClientEntity& entity) {
    const int flags = entity.current.effects;
    if ((flags & abi::effect::kBrightField) != 0) effects::entityParticles(fx, &entity);
    if ((flags & abi::effect::kBrightLight) != 0)
        fx.lights.add(entity.index, entity.origin + Vec3(0, 0, 16), fx.world.random(400, 431),
                      {250, 250, 250});
    if ((flags & abi::effect::kDimLight) != 0)
        fx.lights.add(entity.index, entity.origin, fx.world.random(200, 231), {100, 100, 100});
    if ((flags & abi::effect::kFlare) != 0) {
        fx.lights.add(entity.index, entity.origin, 200, {100, 100, 100});
        effects::rocketFlare(fx, entity.origin);
    }

    if (entity.model == nullptr || entity.model->flags == 0 ||
        entity.previous.origin == entity.current.origin)
        return;
    const auto trail =
        std::ranges::find_if(kTrailFlags, [&](int bit) { return (entity.model->flags & bit) != 0; });
    if (trail != kTrailFlags.end())
        effects::trail(fx, entity.previous.origin, entity.current.origin,
                       static_cast<int>(trail - kTrailFlags.begin()));
}

void lightMuzzle(effects::Effects& fx, abi::ClientEntity& entity) {
    if ((entity.current.effects & abi::effect::kMuzzleFlash) == 0) return;
    entity.current.effects &= ~abi::effect::kMuzzleFlash;
    fx.lights.addForModels(0) = {entity.attachments[0], 24, {255, 192, 64}, fx.world.time + 0.05f, 320};
}

void lightFromPlayer(effects::Effects& fx, const abi::ClientEntity& player, const Pose& torch) {
    constexpr float kReachUnits = 2000;
    constexpr float kUndimmedUnits = 500;
    if ((player.current.effects & abi::effect::kBrightLight) != 0) {
        fx.lights.add(player.index, player.origin + Vec3(0, 0, 16), 400, {250, 250, 250});
    } else if ((player.current.effects & abi::effect::kDimLight) != 0) {
        const abi::Sweep beam =
            fx.solids.trace(torch.position, torch * Vec3(0, 0, -kReachUnits), abi::move_trace::kStudioAsBox)
                .sweep;
        const float nearness = kUndimmedUnits / std::max(beam.fraction * kReachUnits, kUndimmedUnits);
        const auto level = static_cast<uint8_t>(255 * nearness * nearness);
        fx.lights.add(player.index, beam.end, 80, {level, level, level});
    }
}

scene::Fog fogOfLiquidAt(effects::Effects& fx, Vec3 point) {
    constexpr float kDensityPerStep = 0.000025f;
    const int contents = fx.solids.contentsAt(point);
    if (contents > abi::contents::kWater || contents == abi::contents::kSky) return {};
    const abi::ClientEntity* entity = fx.solids.liquidAt(point);
    const goldsrc::Model& model =
        *(entity != nullptr ? effects::Catalogue::sourceOf(entity->model)
                            : effects::Catalogue::sourceOf(fx.world.models.byIndex(1)));
    const goldsrc::MapTexture* texture = liquidTextureAt(*model.bsp, model.submodel, point);
    if (texture == nullptr) return {};
    const goldsrc::Palette& palette = texture->image.palette;
    return {.colour = effects::colourOf(palette[3]),
            .density = static_cast<float>(palette[4].r) * kDensityPerStep};
}

}  // namespace fl::client::inline FL_WIDTH
