// Health and armour on a wrist, and ammunition beside the gun. Both turn to the head.
#pragma once

#include "lambdavr/game/avatar/hands/inventory.h"
#include "lambdavr/game/avatar/hands/sign.h"

namespace fl::hands {

void drawWrist(Sign sign, const Inventory& inventory, const client::Fist& fist, Vec3 head,
               std::vector<scene::Quad>& quads);

// Nothing for a weapon that needs none.
void drawAmmunition(Sign sign, const Inventory& inventory, const client::Fist& fist, Vec3 head,
                    std::vector<scene::Quad>& quads);

}  // namespace fl::hands
