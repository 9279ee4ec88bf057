// What is seen and heard of an attack, and how a guest knows of its own before the host does.
#pragma once

#include "../weapon_kinds.h"
#include "client.h"

namespace fl::range {

void showMuzzleFlash(Vec3 muzzle);

// The handler of kAttackEvent.
void showAttack(abi::EventArguments* arguments);

// Does to `data` what the server will for this command.
void predictAttack(abi::ClientData& data, const abi::UserCommand& command, bool firstRun);

}  // namespace fl::range
