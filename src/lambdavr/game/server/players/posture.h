// Where the wearer's hands are for one frame, and what came of it.
#pragma once

#include "lambdavr/game/protocol/posture.h"

namespace fl::server {

using protocol::Aim;
using protocol::EntityHandle;
using protocol::Posture;

// With the shell's wildcards, in any letter case.
bool fitsAny(const std::vector<std::string>& patterns, const char* name);

struct Outcome {
    bool launched = false;  // A projectile.
    bool searched = false;  // For something to use. A game that is reloading does not.
};

}  // namespace fl::server
