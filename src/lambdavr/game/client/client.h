// Turns what the server says into what the player sees, with the game's client library if it has one.
// docs/developers/client.md explains how.
#pragma once

#include <functional>
#include <memory>

#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/client/entities/view.h"
#include "lambdavr/game/protocol/player_command.h"
#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/link/saves/sections.h"
#include "lambdavr/link/scene/scene.h"
#include "lambdavr/link/scene/sounds.h"
#include "lambdavr/link/scene/subtitle.h"

namespace fl::console {
class Console;
}

namespace fl::hud {
class Font;
}

namespace fl::protocol {
struct WeaponForecast;
}

namespace fl::client {

class Client {
public:
    virtual ~Client() = default;

    // Call before each frame of the server's. The buttons pass through the library, whose weapon menu may
    // swallow them. Angles and movement stay as they are.
    virtual protocol::PlayerCommand finishCommand(protocol::PlayerCommand command, double seconds) = 0;

    // Call before the first snapshot, if a stranger makes them. What the library asks of the console could
    // then be that stranger's wish, so it reaches only the sound, the library itself and the command `cmd`.
    virtual void becomeGuest() = 0;

    // If so, a guest calls the second once in each frame: after it has moved, and before anything reads the
    // snapshot. The events and animations of new commands join the happenings, and the zoom is brought
    // forward.
    virtual bool predictsWeapons() const = 0;
    virtual void predictWeapons(const protocol::WeaponForecast& forecast, protocol::Snapshot& snapshot) = 0;

    // Gives the server a weapon's command, which may be a name that it has made up.
    virtual void selectWeapon(std::string_view command) = 0;

    // Call once for each snapshot, in order. The first of a level loads its models and sky.
    virtual std::shared_ptr<scene::Scene> update(const protocol::Snapshot& snapshot, const View& view,
                                                 const scene::Mouths& mouths = {}) = 0;

    // Those that events, effects and the HUD have asked for since the last call.
    virtual std::vector<scene::Sound> takeSounds() = 0;

    // Adds to those. A file that the game lacks is left out.
    virtual void play(scene::Sound sound) = 0;

    // For the caller's own quads. Every scene has them among its assets.
    struct Shapes {
        scene::Picture white;
        scene::Picture dot;
    };
    virtual Shapes shapes() const = 0;

    // These are among the assets from the next update on.
    struct Icon {
        scene::Picture picture;  // Without a sprite if there is no such icon.
        IVec2 corner;
        IVec2 size;
    };
    virtual Icon icon(std::string_view spriteList, std::string_view name) = 0;
    virtual const hud::Font& font() = 0;  // The built-in one.

    // What is being said, for the next update.
    virtual void setSubtitles(std::vector<scene::Subtitle> lines) = 0;

    // The level's decals. What is recalled appears with the next new level. `recall` throws on bad bytes.
    virtual void remember(saves::Sections& sections) const = 0;
    virtual void recall(const saves::RestoredSections& kept) = 0;

    // Tells the library which input does what a command such as "+jump" does. An empty name is none.
    virtual void nameKeysWith(std::function<std::string(std::string_view command)> namer) = 0;

    // Says how other players' weapons lie in their fists.
    virtual void fitWeaponsWith(GripFinder finder) = 0;

    // The engine functions that the library has called and that we do not provide.
    virtual std::vector<std::string> unfilledSlotsReached() const = 0;
};

// All three must outlive it. Sharing the server's cache reads each model once. Make it after the server,
// whose variables the library reads. Throws if the library is there but cannot be loaded. A process can have
// only one client with a library at a time. Whatever calls an i386 library throws a libraries::Crash if that
// fails.
std::unique_ptr<Client> makeClient(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                   console::Console& console, bool withLibrary = true);

}  // namespace fl::client
