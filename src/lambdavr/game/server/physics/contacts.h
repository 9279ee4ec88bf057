// Keeps the spatial index up with entities as they move, and tells the game what they touch.
#pragma once

#include "lambdavr/game/server/physics/collision.h"

namespace fl::server::inline FL_WIDTH {

class Contacts {
public:
    Contacts(Game& game, Entities& entities, Shapes& shapes, Collision& collision)
        : game_(game), entities_(entities), shapes_(shapes), collision_(collision) {}

    // After a change of place, size or solidity.
    void link(Edict& entity);
    void linkAndTouchTriggers(Edict& entity);

    // With several players, these are the only triggers that must be touched in every step.
    void touchHurtingTriggers(Edict& player);

    void resize(Edict& entity, const Box& bounds);

    // Each of the two touches the other, `first` first.
    void collide(Edict& first, Edict& second, const Hit& hit);

    // Moves the entity as far along `offset` as it can go, and has it touch what it meets.
    Hit shove(Edict& entity, Vec3 offset);

    // The trigger gets no more touches until all players have left it.
    void mute(const Edict& trigger) { muted_.push_back(&trigger); }
    // The one whose touch the library is handling, if any.
    void muteTouchedTrigger();
    const Edict* toucher() const { return toucher_; }

    void endLevel();

private:
    void touchTriggers(Edict& entity);
    void touch(Edict& trigger, Edict& entity);
    bool hurts(const Edict& trigger) const;
    bool hasHurtAlready(const Edict& trigger, const Edict& entity);

    Game& game_;
    Entities& entities_;
    Shapes& shapes_;
    Collision& collision_;
    bool touchingTriggers_ = false;
    const Edict* touchedTrigger_ = nullptr;
    const Edict* toucher_ = nullptr;
    std::vector<const Edict*> muted_;
    double hurtTime_ = 0;
    std::vector<std::pair<const Edict*, const Edict*>> hurt_;  // The triggers and players that met then.
};

}  // namespace fl::server::inline FL_WIDTH
