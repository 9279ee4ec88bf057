// A running level to plain data and back. The library writes and reads the entities themselves.
#pragma once

#include "goldsrc/abi/entity.h"
#include "lambdavr/link/saves/party.h"

namespace fl::server::inline FL_WIDTH {

struct Engine;
class SaveBuffer;

// What follows the player, as their weapons do.
std::vector<abi::Edict*> carriedBy(Engine& engine, const abi::Edict& player);

// Has the library write the entity of that row. Blank if it does not, or could not make it again.
saves::SavedEntity saveEntity(Engine& engine, SaveBuffer& buffer, size_t row);

saves::SavedLevel captureLevel(Engine& engine);

// The ways out of the running level.
std::vector<saves::Exit> listExits(Engine& engine);

enum class WithPlayer { No, Yes };

// Into a blank level of the same map. Entities get the indices that they had, unless those are now players'
// slots. A guest goes into the slot that they have now, or is left out.
saves::RestoredSections restoreLevel(Engine& engine, const saves::SavedLevel& level, WithPlayer withPlayer);

// Another level's entities that have any of `flags` come here moved by `offset`.
struct Crossing {
    uint32_t flags;
    Vec3 offset;
};

// Brings entities into the running level, each by the first crossing that it has and on this level's clock,
// and strikes them from `source`. A global entity overlays this level's copy of itself.
saves::RestoredSections importEntities(Engine& engine, saves::SavedLevel& source,
                                       std::span<const Crossing> crossings);

// Into a blank slot. What the player carries is made anywhere.
void restoreKit(Engine& engine, const saves::Kit& kit, abi::Edict& player);

}  // namespace fl::server::inline FL_WIDTH
