// Health, armour and ammunition on the back of a wrist, where a watch is worn.
#pragma once

#include "lambdavr/game/avatar/hands/inventory.h"
#include "lambdavr/game/avatar/hands/sign.h"

namespace fl::hands {

// Nothing while it faces away from the head.
void drawWrist(Sign sign, const Inventory& inventory, const client::Fist& fist, Vec3 head,
               std::vector<scene::Quad>& quads);

}  // namespace fl::hands
