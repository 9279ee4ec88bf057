// A game fires from the player's eye, along their view. While its weapons run, and only then, the engine puts
// that eye at the muzzle. Monsters think outside this window, and so aim at the body.
#pragma once

#include "lambdavr/game/server/physics/contacts.h"
#include "lambdavr/game/server/players/posture.h"

namespace fl::server::inline FL_WIDTH {

class AimWindow {
public:
    AimWindow(Game& game, Edict& player, Collision& collision, Contacts& contacts)
        : game_(game), player_(player), collision_(collision), contacts_(contacts) {}

    // The points are taken at the player's present origin, and move with it.
    void set(Vec3 head, const std::optional<Aim>& aim);

    // Without an aim, these do nothing.
    void open();
    void close();

    const std::optional<Aim>& current() const { return aim_; }

    void noteCreated(Edict* entity);

    // Makes one of the player's own events start at the muzzle.
    void redirect(const Edict* invoker, abi::EventArguments& arguments) const;

    bool takeLaunched() { return std::exchange(launched_, false); }

    // As far towards `to` as a hand gets from `from`.
    Vec3 advance(Vec3 from, Vec3 to, Obstacles obstacles = Obstacles::Brushes);

    // As far as each gets from the player's body without passing through a wall.
    Vec3 clearHead(Vec3 head);
    Vec3 clearMuzzle(Vec3 head, Vec3 grip, Vec3 muzzle);

private:
    // What the game reads to learn where the player looks.
    struct Gaze {
        Vec3 offset;
        Vec3 angles;
        Vec3 punch;
        world::Directions directions;
    };

    void correct(Edict& projectile);

    Game& game_;
    Edict& player_;
    Collision& collision_;
    Contacts& contacts_;

    Vec3 head_;  // This and the aim's points are relative to the player's origin.
    std::optional<Aim> aim_;
    std::optional<Gaze> usual_;  // While the window is open.
    Gaze aimed_;
    std::vector<Edict*> created_;
    bool launched_ = false;
};

}  // namespace fl::server::inline FL_WIDTH
