// The library calls plain C functions, which have no argument to say which client they belong to. The bridge
// holds that one pointer, and fills the tables of those functions. None of them may throw.
#pragma once

#include "goldsrc/abi/slots.h"
#include "lambdavr/game/client/session.h"

namespace fl::client::inline FL_WIDTH::bridge {

using abi::makeAllInert;
using abi::textOf;

inline Session* live = nullptr;

inline Session& session() {
    return *live;
}

inline effects::Effects& fx() {
    return live->fx;
}

inline effects::ClientWorld& world() {
    return live->fx.world;
}

const abi::Model* findModel(const char* name, int* index);

void reportUnfilled(const char* name);

// They go by the SDK's names, which is what a mod's author will search for.
template <abi::SlotName Name>
void leaveUnfilled(auto& slot) {
    abi::makeReporting<reportUnfilled, Name>(slot);
}

void fillHudFunctions(abi::ClientEngineFunctions& table);
void fillSystemFunctions(abi::ClientEngineFunctions& table);
void fillWorldFunctions(abi::ClientEngineFunctions& table);
void fillMovementFunctions(abi::PlayerMove& move, const abi::ClientEngineFunctions& table);
void fillStudioFunctions(abi::StudioFunctions& table);
void fillEventFunctions(abi::EventFunctions& table);
void fillEffectFunctions(abi::EffectFunctions& table);
void fillTriangleFunctions(abi::TriangleFunctions& table);

}  // namespace fl::client::inline FL_WIDTH::bridge
