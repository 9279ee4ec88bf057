// A player for each slot, whether or not anybody has it.
#pragma once

#include <ranges>

#include "lambdavr/game/server/players/player.h"

namespace fl::server::inline FL_WIDTH {

class Players {
public:
    // Takes over Game::think.
    explicit Players(const Player::Parts& parts);
    Players(const Players&) = delete;
    Players& operator=(const Players&) = delete;

    Player& operator[](int slot) const { return *all_[slot - 1]; }
    Player& acting() const { return (*this)[entities_.actingSlot()]; }

    // Null unless it is in a player's slot.
    Player* of(const Edict* entity) const;

    // All slots, by rising number.
    auto all() const {
        return std::views::transform(all_, [](const auto& player) -> Player& { return *player; });
    }

    // Whether a person has that slot, and is in the level.
    static bool isPlaying(const Player& player) { return player.joined() && player.seat != Seat::StandIn; }

private:
    void think(Edict& entity);
    void thinkAsMountedGun(Edict& gun) const;

    Game& game_;
    Entities& entities_;
    std::vector<std::unique_ptr<Player>> all_;
};

}  // namespace fl::server::inline FL_WIDTH
