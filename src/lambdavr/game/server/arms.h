// How the wearer's hands act on the running level, and what they can learn of it. All but `takeOutcome` need
// a level.
#pragma once

#include "lambdavr/game/server/players/posture.h"

namespace fl::server {

// How to tell what can be used, in a game whose entities do not say so as Half-Life's do.
struct UseRules {
    std::vector<std::string> classes;  // Patterns of class names.
};

struct Reachable {
    enum class Kind {
        Fixture,  // A button, valve, door or charger.
        Body,     // A person or a crate.
        Unknown,  // Only the game can say whether it is usable.
    };

    EntityHandle entity;
    Kind kind = Kind::Unknown;
    float distance = 0;
};

struct Contact {
    Vec3 point;
    Vec3 normal;
};

class Arms {
public:
    virtual ~Arms() = default;

    // For the server's next frame only.
    virtual void pose(const Posture& posture) = 0;
    virtual Outcome takeOutcome() = 0;

    // The first thing but the player that a bullet would meet.
    virtual std::optional<Contact> trace(Vec3 start, Vec3 end) const = 0;

    // Where a shot would start: at the muzzle, or short of the wall or monster that it is in.
    virtual Vec3 clearMuzzle(Vec3 head, Vec3 grip, Vec3 muzzle) const = 0;

    // What may be usable, within `radius` of the hand and behind no wall. By kind, then the nearest first.
    virtual std::vector<Reachable> reachable(Vec3 head, Vec3 hand, float radius,
                                             const UseRules& rules) const = 0;

    virtual bool standsOnTrain() const = 0;
    virtual bool carries(std::string_view className) const = 0;
};

}  // namespace fl::server
