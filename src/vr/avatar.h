// The wearer in the game: controls, body and hands together.
#pragma once

#include "hands/hands.h"
#include "vr/body.h"
#include "vr/controls.h"

namespace fl::vr {

class Avatar {
public:
    // Wherever the game places the player, the head starts `glanceDegrees` to the left of the game's
    // direction.
    Avatar(const Surroundings& surroundings, float glanceDegrees);

    // Call for every tick, paused or not. `seconds` are the wearer's, not the game's.
    Intent read(const xr::Input& input, double seconds, bool inMenu);

    // These three go round each frame that the game runs: before the server, after it, and after the client.
    protocol::PlayerCommand steer(const Intent& intent, double seconds);
    client::View follow(const protocol::Snapshot& snapshot, double seconds);
    void decorate(scene::Scene& scene);

    Layout layout() const { return {input_.controller, settings_.weaponHand, settings_.moveStick}; }
    Rig rig() const { return body_.rig(); }
    std::vector<xr::Pulse> takePulses() { return hands_.takePulses(); }

private:
    console::Console& console_;
    Settings settings_;
    Controls controls_;
    Body body_;
    hands::Hands hands_;
    xr::Input input_;
};

}  // namespace fl::vr
