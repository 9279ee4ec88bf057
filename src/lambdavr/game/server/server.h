// Hosts the server's game library: a map, its entities and its players. For one thread, and one at a time in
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

#include "lambdavr/game/server/local_player.h"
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

class Guests;

class Server : public LocalPlayer {
public:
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

    // The first request since the last call.
    virtual std::optional<Request> takeRequest() = 0;

    // Moves the player at once and stops them. The turn arrives in the next snapshot.
    virtual void placePlayer(Vec3 origin, const std::optional<Vec3>& viewAngles = {}) = 0;

    // The engine functions that the library has called and that we do not provide.
    virtual std::vector<std::string> unfilledSlotsReached() const = 0;

    // For the levels that begin from now on.
    virtual void host(const protocol::Hosting& hosting) = 0;
    virtual Guests& guests() = 0;
};

// Loads and initialises the game's library, or throws. The arguments must outlive the server.
std::unique_ptr<Server> makeServer(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                   console::Console& console);

}  // namespace fl::server
