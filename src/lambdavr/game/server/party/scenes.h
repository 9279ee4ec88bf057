// What a map does to one player in co-op, and means for all.
#pragma once

#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {

// Stands in for a search by `targetname`, which is how the library sets an entity off or finds an exit's
// volume.
Edict& findTargetForParty(Engine& engine, const Edict* previous, const char* name);

// Whether the player is in a trigger_transition of that name.
bool isInTransition(Engine& engine, const Player& player, const char* name);

// Whether all should get a message of this type, or this command, that is being sent to one.
bool isForParty(const Engine& engine, int messageType);
bool isForParty(const Engine& engine, std::string_view clientCommand);

// After each frame: while one player looks through a trigger_camera, all do.
void shareCamera(Engine& engine);

}  // namespace fl::server::inline FL_WIDTH
