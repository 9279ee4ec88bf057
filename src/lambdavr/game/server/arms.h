// How the wearer's hands act on the running level, and what they can learn of it. All but `takeOutcome` need
// a level.
#pragma once

#include "lambdavr/game/server/players/posture.h"

namespace fl::server {

class Server;
struct Engine;

// How to tell what can be used. The game's own test, ObjectCaps, is a virtual function outside the interface.
struct UseRules {
    std::optional<int> capsSlot;       // Its place in the virtual table, where that is known.
    std::vector<std::string> classes;  // Otherwise, patterns of class names.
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
    // The server must outlive it.
    explicit Arms(Server& server);

    // For the server's next frame only.
    void pose(const Posture& posture);
    Outcome takeOutcome();

    // The first thing but the player that a bullet would meet.
    std::optional<Contact> trace(Vec3 start, Vec3 end) const;

    // Where a shot would start: at the muzzle, or short of the wall or monster that it is in.
    Vec3 clearMuzzle(Vec3 head, Vec3 grip, Vec3 muzzle) const;

    // What may be usable, within `radius` of the hand and behind no wall. By kind, then the nearest first.
    std::vector<Reachable> reachable(Vec3 head, Vec3 hand, float radius, const UseRules& rules) const;

    bool standsOnTrain(const UseRules& rules) const;
    bool carries(std::string_view className) const;

private:
    Engine& engine_;
};

}  // namespace fl::server
