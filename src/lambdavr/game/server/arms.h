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

// Something to be picked up.
struct Item {
    EntityHandle entity;
    Vec3 point;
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

    // How far a hand must be moved for it, and the tip of what it holds, to be on the head's side of all
    // walls.
    virtual Vec3 wayOutOfWalls(Vec3 head, Vec3 grip, Vec3 tip) const = 0;

    // Those that lie waiting to be walked over, and whose class fits one of the patterns.
    virtual std::vector<Item> itemsAround(Vec3 centre, float radius,
                                          const std::vector<std::string>& classes) const = 0;
    virtual std::optional<Item> itemOf(EntityHandle entity) const = 0;

    // Whether an item could pass between the two: no wall, grate or bars are in the way.
    virtual bool hasWayTo(Vec3 head, Vec3 point) const = 0;

    // Tells the game that the player has walked over it. False if it is still there.
    virtual bool collect(EntityHandle item) = 0;

    virtual bool standsOnTrain() const = 0;
    virtual bool carries(std::string_view className) const = 0;
};

}  // namespace fl::server
