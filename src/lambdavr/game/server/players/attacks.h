// While a player's weapon runs, or something that it launched, friends are out of its way, and its targets
// are where that player saw them.
#pragma once

#include "lambdavr/game/server/physics/contacts.h"
#include "lambdavr/game/server/players/history.h"

namespace fl::server::inline FL_WIDTH {

class Attacks {
public:
    Attacks(Game& game, Entities& entities, Contacts& contacts, const History& history)
        : game_(game), entities_(entities), contacts_(contacts), history_(history) {}

    struct Attacker {
        int slot = 0;
        double lagSeconds = 0;           // How far in the past they see.
        const Edict* carrier = nullptr;  // The train that they see it from.
    };

    // Round the library's call in which a player's weapons run. In a game alone they do nothing.
    void begin(const Attacker& attacker);
    void end();

    // For Physics::aroundStep.
    void runStep(Edict& entity, const std::function<void()>& step);

    void noteCreated(Edict* entity);
    void endLevel() { launched_.clear(); }

private:
    struct Launched {
        int serial;
        Attacker by;
        double time;
    };

    struct Spared {
        Edict* player;
        float takeDamage;
        Solid solid;
    };

    struct Rewound {
        Edict* target;
        world::Placement seen;
        world::Placement actual;
    };

    void spareFriends();
    void rewindTargets();

    Game& game_;
    Entities& entities_;
    Contacts& contacts_;
    const History& history_;
    std::map<int, Launched> launched_;

    // Between `begin` and `end`.
    std::optional<Attacker> attacker_;
    const Edict* projectile_ = nullptr;
    std::vector<Edict*> created_;
    std::vector<Spared> spared_;
    std::vector<Rewound> rewound_;
};

}  // namespace fl::server::inline FL_WIDTH
