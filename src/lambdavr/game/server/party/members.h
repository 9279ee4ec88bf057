// Who is playing, and how they are.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

inline auto playing(const Engine& engine) {
    return engine.players.all() | std::views::filter(Players::isPlaying);
}

inline Party::Watch& watchOf(Engine& engine, const Player& player) {
    return engine.party.level.watches[player.slot];
}

// A corpse that something has healed is still dead.
inline bool isAlive(Engine& engine, const Player& player) {
    return Players::isPlaying(player) && player.entity.vars.health > 0 && !watchOf(engine, player).diedAt;
}

inline auto living(Engine& engine) {
    return engine.players.all() |
           std::views::filter([&engine](const Player& player) { return isAlive(engine, player); });
}

// The living player nearest to `player`, or else any other who is playing. Null if there is none.
Player* friendOf(Engine& engine, const Player& player);

inline bool isOfClass(const Engine& engine, const Edict& entity, std::string_view className) {
    return engine.game.strings.at(entity.vars.className) == className;
}

}  // namespace fl::server::inline FL_WIDTH
