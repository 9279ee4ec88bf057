// The wearer's hands in the game. The four calls come once a frame, in this order.
#pragma once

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
    explicit Hands(const vr::Surroundings& surroundings) : surroundings_(surroundings) {}

    // Before the server's frame: aims the weapon, and adds attack and use to the command.
    void steer(const vr::Intent& intent, const xr::Input& input, const vr::Rig& rig, double seconds,
               protocol::PlayerCommand& command);

    // After it: tells the client where the weapon and torch are.
    void follow(const protocol::Snapshot& snapshot, const vr::Rig& rig, client::View& view);

    void decorate(scene::Scene& scene);
    std::vector<xr::Pulse> takePulses();

private:
    vr::Surroundings surroundings_;
};

}  // namespace fl::hands
