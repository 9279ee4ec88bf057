// The server's public parts, for one width of the interface.
#pragma once

#include "lambdavr/game/server/arms.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/guests.h"
#include "lambdavr/game/server/walker.h"

namespace fl::server::inline FL_WIDTH {

std::unique_ptr<Arms> makeArms(Engine& engine);
std::unique_ptr<Walker> makeWalker(Engine& engine);
std::unique_ptr<Guests> makeGuests(Engine& engine, Walker& walker, Arms& arms);

}  // namespace fl::server::inline FL_WIDTH
