// One step of every entity but the players: each thinks and moves as its move type says.
#pragma once

#include "lambdavr/game/server/physics/free_bodies.h"
#include "lambdavr/game/server/physics/pushers.h"

namespace fl::server::inline FL_WIDTH {

class Physics {
public:
    Physics(Game& game, Entities& entities, Contacts& contacts, Liquids& liquids, FreeBodies& freeBodies,
            Pushers& pushers)
        : game_(game),
          entities_(entities),
          contacts_(contacts),
          liquids_(liquids),
          freeBodies_(freeBodies),
          pushers_(pushers) {}

    // Simulates Game::step, and moves the clock on.
    void run();

    // If it is set, it is given each entity, and that entity's step to run.
    std::function<void(Edict&, const std::function<void()>& step)> aroundStep;

private:
    void runEntity(Edict& entity);
    bool survivesThinking(Edict& entity);
    void follow(Edict& entity);
    void drift(Edict& entity);

    Game& game_;
    Entities& entities_;
    Contacts& contacts_;
    Liquids& liquids_;
    FreeBodies& freeBodies_;
    Pushers& pushers_;
};

}  // namespace fl::server::inline FL_WIDTH
