// The players' names, models and colours, in the sizes that libraries expect.
#pragma once

#include "lambdavr/game/protocol/snapshot.h"

namespace fl::client {

class Roster {
public:
    // It never moves, because libraries keep pointers to its text.
    struct Player {
        bool present = false;
        char name[32]{};
        char model[64]{};  // A folder of models/player/.
        uint8_t topColour = 0;
        uint8_t bottomColour = 0;
        int16_t pingMs = 0;
        std::string info;
    };

    Roster() { follow({}); }

    // With no members there is one player, in the first slot.
    void follow(const std::vector<protocol::Member>& members);

    // Null if nobody is in that slot.
    const Player* find(int slot) const;

private:
    void enter(const protocol::Member& member);

    std::array<Player, protocol::kMaxSlots + 1> players_;
};

// Null if nobody is in that slot.
const protocol::Member* memberIn(const protocol::Snapshot& snapshot, int slot);

}  // namespace fl::client
