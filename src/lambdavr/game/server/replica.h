// A guest's copy of its host's level: the map, and the shapes of the entities round the player. Nothing in it
// thinks. The game's own movement runs there, and so foretells what the host will find. A process has a
// replica or a server, never both.
#pragma once

#include <memory>

#include "lambdavr/game/protocol/guest_state.h"

namespace fl::console {
class Console;
}

namespace fl::goldsrc {
class FileSystem;
class ModelCache;
}  // namespace fl::goldsrc

namespace fl::server {

class Arms;
class Walker;

class Replica {
public:
    virtual ~Replica() = default;

    virtual protocol::LibraryIdentity library() const = 0;

    // The first two throw, by name, if this machine lacks the map or has another. The first fills in
    // `mapFile`. The rest need a level.
    virtual void enter(protocol::LevelInfo& level) = 0;
    virtual void learn(const protocol::LevelInfo& grown) = 0;
    virtual void leave() = 0;

    virtual void seat(int slot) = 0;
    virtual void setRules(const protocol::MoveRules& rules) = 0;

    // These become its entities. Doors, lifts and trains carry and shove the player as they go there.
    virtual void show(std::span<const abi::EntityState> states, std::span<const protocol::Traits> traits,
                      double time) = 0;

    // The same for those of them that are doors, lifts or trains, and are there already.
    virtual void movePushers(std::span<const abi::EntityState> states) = 0;

    // To the left: how far they have turned the player since the last call.
    virtual float takeTurnDegrees() = 0;

    enum class Run { First, Again };
    virtual void run(const protocol::NumberedCommand& command, Run run) = 0;
    virtual std::vector<protocol::Sound> takeSounds() = 0;

    virtual protocol::MoveState moveState() = 0;
    virtual bool canAdopt(const protocol::MoveState& state) const = 0;  // Not without its carrier.
    virtual void adopt(const protocol::MoveState& state) = 0;

    // Writes what movement decides, and takes note of the rest.
    virtual void describe(protocol::PlayerState& player) = 0;

    virtual Arms& arms() = 0;
    virtual Walker& walker() = 0;
};

// Loads and initialises the game's server library, or throws. The arguments must outlive the replica.
std::unique_ptr<Replica> makeReplica(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                     console::Console& console);

}  // namespace fl::server
