// The wearer's hands in the game. docs/manual/weapons.md explains what they do.
#pragma once

#include <memory>
#include <vector>

#include "lambdavr/game/avatar/controls/intent.h"
#include "lambdavr/game/avatar/hands/surroundings.h"
#include "lambdavr/game/client/entities/view.h"
#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/link/saves/sections.h"
#include "lambdavr/link/scene/rig.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::hands {

class Hands {
public:
    // It adds its commands and variables to the console.
    explicit Hands(const avatar::Surroundings& surroundings);
    ~Hands();

    // The next four come once a frame, in this order.

    // Before the server's frame: aims the weapon, and adds attack and use to the command.
    void steer(const avatar::Intent& intent, const input::Input& input, const scene::Rig& rig, double seconds,
               protocol::PlayerCommand& command);

    // After it: tells the client what the hands hold, and where.
    void follow(const protocol::Snapshot& snapshot, const scene::Rig& rig, client::View& view);

    void decorate(scene::Scene& scene);
    std::vector<input::Pulse> takePulses();

    // Adds a pulse of the caller's, at the strength that the player has chosen.
    void feel(const input::Pulse& pulse);

    // What is in the holsters. `recall` throws on bad bytes.
    void remember(saves::Sections& sections) const;
    void recall(const saves::Sections& sections);

private:
    class Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace fl::hands
