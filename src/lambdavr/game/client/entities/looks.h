// What an entity's render mode, amount, colour and effect mean for each kind of model.
#pragma once

#include "goldsrc/abi/state.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::client {

// What an effect depends on besides the entity.
struct Moment {
    double time = 0;
    float effectSeconds = 0;  // Since the entity was given its effect.
    float distance = 0;       // From the head, in map units.
};

// From 0, which hides the entity, to 1.
float opacityOf(const abi::EntityState& entity, const Moment& moment);

scene::Look brushLook(const abi::EntityState& entity, float opacity);
scene::Look studioLook(const abi::EntityState& entity, float opacity);
scene::Look spriteLook(const abi::EntityState& entity, float opacity);

scene::SurfaceMotion surfaceMotionOf(const abi::EntityState& entity);

// How much an effect stretches a studio model along the map's axes, about its origin.
Vec3 stretchOf(const abi::EntityState& entity, const Moment& moment);

}  // namespace fl::client
