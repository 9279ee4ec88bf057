// Hosts the server's game library: a map, its entities and one player. For one thread, and one at a time in
// a process, because the library's state is global.
//
// Its console commands are changelevel, god, impulse, kill, noclip, notarget, reload, restart and setpos.
// Any that the console does not know go to the library, which is how `give` and `weapon_crowbar` work.
//
// Whatever calls an i386 library throws a libraries::Crash if that fails.
#pragma once

#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "lambdavr/game/protocol/player_command.h"
#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/game/server/state/request.h"
#include "lambdavr/link/saves/saved_game.h"

namespace fl::console {
class Console;
}

namespace fl::goldsrc {
struct Bsp;
class FileSystem;
class ModelCache;
}  // namespace fl::goldsrc

namespace fl::server {

class Arms;
class Walker;

struct EntitySummary {
    int index = 0;
    std::string className;
    std::string targetName;
    Vec3 origin;  // A brush entity's is often zero, or how far it has moved.
    Box worldBounds;
    float health = 0;
};

class Server {
public:
    virtual ~Server() = default;

    // Starts a new game on a map, such as "c0a2". If the file is missing or damaged this throws and the
    // current level goes on. If spawning fails it throws and no level is loaded.
    virtual void loadMap(std::string_view name) = 0;
    virtual void unloadMap() = 0;

    // Takes the player, and whatever is to follow them, into another map. Without a landmark that both maps
    // have, a new player starts there instead. `levelSections` stay with the level that is left, and come
    // back among the restored sections. Throws as loadMap does.
    virtual std::vector<saves::RestoredSections> changeLevel(std::string_view map,
                                                             const std::string& landmark,
                                                             saves::Sections levelSections = {}) = 0;

    // Throws if there is no level, or the player is dead.
    virtual saves::SavedGame save(saves::Sections levelSections = {}) = 0;

    // Takes what `save` or saves::parseSave made. If it is of another game, a map has changed or the library
    // lacks something in it, this throws and the current level goes on.
    virtual saves::RestoredSections load(const saves::SavedGame& saved) = 0;

    // Null while no level is loaded.
    virtual const goldsrc::Bsp* map() const = 0;

    // Advances the game by `seconds`, at most a quarter, and makes a snapshot. Does nothing without a level.
    // If the level passes a limit, this unloads it and throws.
    virtual void runFrame(const protocol::PlayerCommand& command, double seconds) = 0;

    // Valid after loadMap too, but what happened while loading, and the turn to the starting direction,
    // come with the first frame.
    virtual const protocol::Snapshot& snapshot() const = 0;

    // The first request since the last call.
    virtual std::optional<Request> takeRequest() = 0;

    // Moves the player at once and stops them. The turn arrives in the next snapshot.
    virtual void placePlayer(Vec3 origin, const std::optional<Vec3>& viewAngles = {}) = 0;

    // Every entity, seen or not, by rising index.
    virtual std::vector<EntitySummary> entities() const = 0;

    // The view model in the player's hand, such as "models/v_crowbar.mdl", or empty.
    virtual std::string playerWeapon() const = 0;

    // The engine functions that the library has called and that we do not provide.
    virtual std::vector<std::string> unfilledSlotsReached() const = 0;

    virtual Arms& arms() = 0;
    virtual Walker& walker() = 0;
};

// Loads and initialises the game's library, or throws. The arguments must outlive the server.
std::unique_ptr<Server> makeServer(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                   console::Console& console);

}  // namespace fl::server
