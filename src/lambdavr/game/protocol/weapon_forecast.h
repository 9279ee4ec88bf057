// What a guest's client library needs in order to fire a weapon before the host has said so.
#pragma once

#include <array>
#include <span>

#include "goldsrc/abi/state.h"
#include "lambdavr/game/protocol/numbered_command.h"

namespace fl::protocol {

using Weapons = std::array<abi::WeaponData, 64>;

struct WeaponForecast {
    // The host's word, after the command before the first below.
    const abi::ClientData& clientData;
    const Weapons& weapons;

    std::span<const NumberedCommand> commands;  // Those that the host has not yet run, oldest first.
    uint32_t firstNew = 0;                      // Those from this number on have not been predicted before.
};

}  // namespace fl::protocol
