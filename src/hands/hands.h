// The wearer's hands in the game. docs/weapons.md explains what they do.
#pragma once

#include <memory>
#include <vector>

#include "client/view.h"
#include "protocol/snapshot.h"
#include "scene/scene.h"
#include "wearer/intent.h"
#include "wearer/rig.h"
#include "wearer/surroundings.h"

namespace fl::hands {

class Hands {
public:
    // It adds its commands and variables to the console.
    explicit Hands(const vr::Surroundings& surroundings);
    ~Hands();

    // The next four come once a frame, in this order.

    // Before the server's frame: aims the weapon, and adds attack and use to the command.
    void steer(const vr::Intent& intent, const xr::Input& input, const vr::Rig& rig, double seconds,
               protocol::PlayerCommand& command);

    // After it: tells the client what the hands hold, and where.
    void follow(const protocol::Snapshot& snapshot, const vr::Rig& rig, client::View& view);

    void decorate(scene::Scene& scene);
    std::vector<xr::Pulse> takePulses();

    // Adds a pulse of the caller's, at the strength that the player has chosen.
    void feel(const xr::Pulse& pulse);

private:
    class Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace fl::hands
