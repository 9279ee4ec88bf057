// The server's temp-entity messages.
#pragma once

#include "lambdavr/game/client/effects/effects.h"

namespace fl::effects {

// The first byte of one that is the HUD's to read.
constexpr uint8_t kTextMessage = 29;

// False, with nothing done, if it is of an unknown kind or cut short.
bool playMessage(Effects& fx, std::span<const uint8_t> message);

}  // namespace fl::effects
