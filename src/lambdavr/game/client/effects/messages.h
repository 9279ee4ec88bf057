// The server's temp-entity messages.
#pragma once

#include "lambdavr/game/client/effects/effects.h"

namespace fl::effects::inline FL_WIDTH {

// False, with nothing done, if it is of an unknown kind or cut short.
bool playMessage(Effects& fx, std::span<const uint8_t> message);

}  // namespace fl::effects::inline FL_WIDTH
