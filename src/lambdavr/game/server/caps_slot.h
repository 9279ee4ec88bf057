// An entity says whether it can be used through ObjectCaps, a virtual function outside the interface. Its
// place in the virtual table varies: 5 in Half-Life, 15 in Spirit of Half-Life.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

constexpr int kUsableCaps = 0x08 | 0x10 | 0x20;  // Pressed, held, or switched on and off.
constexpr int kDrivableCap = 0x40;

// Has the library show it. Nothing for one that is not built on Half-Life's SDK.
std::optional<size_t> findCapsSlot(Engine& engine);

// Zero if there is no telling.
int capsOf(const Engine& engine, const Edict& entity);

}  // namespace fl::server::inline FL_WIDTH
