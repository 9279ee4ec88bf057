// On "use", a game asks for the entities round the player and takes the usable one that is most nearly ahead.
// This answers with those within reach of a hand instead, and turns the player's eye to each in turn.
#pragma once

#include "lambdavr/game/server/physics/collision.h"
#include "lambdavr/game/server/players/posture.h"

namespace fl::server::inline FL_WIDTH {

class UseSearch {
public:
    UseSearch(Game& game, Entities& entities, Edict& player)
        : game_(game), entities_(entities), player_(player) {}

    void offer(std::optional<std::vector<EntityHandle>> inReach) { inReach_ = std::move(inReach); }

    // Round the library's call in which it searches.
    void begin();
    void end();

    // Nothing if this is some other search, or no hand has a say.
    std::optional<Edict*> findInSphere(const Edict* previous, Vec3 centre, float radius);

    // Spirit of Half-Life, and the mods built on it, first try a line from the eye.
    std::optional<Hit> traceLine(Vec3 start, Vec3 end);

    bool takeSearched() { return std::exchange(searched_, false); }

private:
    struct Gaze {
        Vec3 offset;
        Vec3 forward;
    };

    Edict* takeNext();
    void lookAt(const Edict& entity);
    void lookBack();

    Game& game_;
    Entities& entities_;
    Edict& player_;
    std::optional<std::vector<EntityHandle>> inReach_;
    bool useWasHeld_ = false;
    bool expectsSphere_ = false;
    bool expectsLine_ = false;
    bool searched_ = false;
    size_t answered_ = 0;
    std::optional<Gaze> before_;
};

}  // namespace fl::server::inline FL_WIDTH
