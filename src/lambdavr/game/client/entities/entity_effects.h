// The lights, trails and fog that follow from entities' states rather than from messages.
#pragma once

#include "lambdavr/game/client/effects/effects.h"

namespace fl::client::inline FL_WIDTH {

// For one of the server's entities other than the viewer.
void playEntityEffects(effects::Effects& fx, const abi::ClientEntity& entity);

// For a posed studio model. It clears the entity's muzzle flash.
void lightMuzzle(effects::Effects& fx, abi::ClientEntity& entity);

// The flashlight, and night vision.
void lightFromPlayer(effects::Effects& fx, const abi::ClientEntity& player, const Pose& torch);

// None in the air. A liquid's texture holds its fog's colour and density in its palette.
scene::Fog fogOfLiquidAt(effects::Effects& fx, Vec3 point);

}  // namespace fl::client::inline FL_WIDTH
