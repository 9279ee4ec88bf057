#include "hands/hands.h"

#include "abi/constants.h"

namespace fl::hands {

void Hands::steer(const vr::Intent& intent, const xr::Input&, const vr::Rig&, double,
                  protocol::PlayerCommand& command) {
    if (intent.hands.weaponHandUses || intent.hands.otherHandUses) command.buttons |= abi::button::kUse;
}

void Hands::follow(const protocol::Snapshot&, const vr::Rig&, client::View&) {}

void Hands::decorate(scene::Scene&) {}

std::vector<xr::Pulse> Hands::takePulses() {
    return {};
}

}  // namespace fl::hands
