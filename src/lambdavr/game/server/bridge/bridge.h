// The library calls plain C functions, which have no argument to say which engine they belong to. The bridge
// holds that one pointer, and the tables of those functions. None of them may throw.
#pragma once

#include "goldsrc/abi/engine_functions.h"
#include "goldsrc/abi/player_move.h"
#include "goldsrc/abi/slots.h"
#include "lambdavr/game/libraries/common_functions.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;

class Bridge {
public:
    Bridge();
    Bridge(const Bridge&) = delete;
    Bridge& operator=(const Bridge&) = delete;
    ~Bridge() { live = nullptr; }

    // Fills the engine's tables, and exchanges them for its library's.
    void connect(Engine& engine);

    static inline Engine* live = nullptr;
};

// For the files that fill the tables.
namespace bridge {

inline Engine& engine() {
    return *Bridge::live;
}

using abi::textOf;
using libraries::fillFormatting;
using libraries::Formatted;
using libraries::printForLibrary;

// The movement's table has these in other forms.
void playEvent(int flags, const abi::Edict* invoker, uint16_t event, float delay, const Vec3* origin,
               const Vec3* angles, float float1, float float2, int integer1, int integer2, abi::Bool boolean1,
               abi::Bool boolean2);
const char* traceTexture(abi::Edict* entity, const Vec3& start, const Vec3& end);

void fillEntityFunctions(abi::EngineFunctions& table);
void fillWorldFunctions(abi::EngineFunctions& table);
void fillClientFunctions(abi::EngineFunctions& table);
void fillSystemFunctions(abi::EngineFunctions& table);

// Takes what the two tables share from `table`.
void fillMovementFunctions(abi::PlayerMove& move, const abi::EngineFunctions& table);

}  // namespace bridge
}  // namespace fl::server::inline FL_WIDTH
