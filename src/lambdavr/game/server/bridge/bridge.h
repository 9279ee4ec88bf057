// The library calls plain C functions, which have no argument to say which engine they belong to. The bridge
// holds that one pointer, and the tables of those functions. None of them may throw.
#pragma once

#include "goldsrc/abi/engine_functions.h"
#include "goldsrc/abi/player_move.h"
#include "goldsrc/abi/slots.h"
#include "lambdavr/game/libraries/common_functions.h"

namespace fl::server {

struct Engine;

class Bridge {
public:
    Bridge();
    Bridge(const Bridge&) = delete;
    Bridge& operator=(const Bridge&) = delete;
    ~Bridge() { live = nullptr; }

    static inline Engine* live = nullptr;
    static inline abi::EngineFunctions functions{};
};

// For the files that fill the tables.
namespace bridge {

inline Engine& engine() {
    return *Bridge::live;
}

using abi::formatForLibrary;
using abi::textOf;
using libraries::printForLibrary;

void fillEntityFunctions(abi::EngineFunctions& table);
void fillWorldFunctions(abi::EngineFunctions& table);
void fillClientFunctions(abi::EngineFunctions& table);
void fillSystemFunctions(abi::EngineFunctions& table);

// Takes what the two tables share from `table`.
void fillMovementFunctions(abi::PlayerMove& move, const abi::EngineFunctions& table);

}  // namespace bridge
}  // namespace fl::server
