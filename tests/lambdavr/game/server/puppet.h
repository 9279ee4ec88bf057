// A game library with no game in it. It hands the engine's functions to the test, which plays the game's
// part.
#pragma once

#include <functional>

#include "goldsrc/abi/engine_functions.h"
#include "goldsrc/abi/player_move.h"

namespace fl::test {

// Exported as "puppet".
struct Puppet {
    const abi::EngineFunctions* engine = nullptr;
    abi::Globals* globals = nullptr;

    std::function<void(abi::Edict&, const abi::KeyValue&)> keyValue;
    std::function<void(abi::Edict&)> think;
    std::function<void(abi::Edict& touched, abi::Edict& other)> touch;
    std::function<void(abi::Edict& pusher, abi::Edict& obstacle)> blocked;
    std::function<void(abi::PlayerMove&)> movePlayer;
    std::function<void()> clientCommand;
};

}  // namespace fl::test
