// What the client is told each frame.
#pragma once

#include "goldsrc/abi/game_functions.h"

namespace fl::range {

void setUpVisibility(abi::Edict* camera, abi::Edict* client, uint8_t** visibleSet, uint8_t** audibleSet);
void fillClientData(const abi::Edict* client, abi::Bool withWeapons, abi::ClientData* data);
abi::Bool fillEntityState(abi::EntityState* state, int index, abi::Edict* entity, abi::Edict* client,
                          int clientFlags, abi::Bool isPlayer, uint8_t* visibleSet);

}  // namespace fl::range
