// A player's movement as plain data, by which a guest starts from where its host has it.
#pragma once

#include "lambdavr/game/server/players/player.h"

namespace fl::server::inline FL_WIDTH {

protocol::MoveState moveStateOf(Player& player, Entities& entities);

// Its carrier must be among the entities. The caller sizes and links the player.
void adopt(const protocol::MoveState& state, Player& player, Entities& entities);

}  // namespace fl::server::inline FL_WIDTH
