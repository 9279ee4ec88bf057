// The engine, as a game library sees it.
#pragma once

#include "goldsrc/abi/engine_functions.h"
#include "goldsrc/abi/save.h"

namespace fl::range {

// The interface passes no context to its callbacks, so these two are global. They are set once, on loading.
inline abi::EngineFunctions engine;
inline abi::Globals* globals = nullptr;

inline const char* textOf(abi::StringOffset string) {
    return globals->stringBase + string;
}

inline bool isDeathmatch() {
    return globals->deathmatch != 0;
}

// The engine ends a search by returning the world.
inline abi::Edict* unlessWorld(abi::Edict* found) {
    return found != nullptr && engine.indexOfEntity(found) != 0 ? found : nullptr;
}

}  // namespace fl::range
