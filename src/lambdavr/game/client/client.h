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

namespace fl::console {
class Console;
}

namespace fl::hud {
struct Font;
}

namespace fl::client {

struct Session;

class Client {
public:
    // All three must outlive it. Sharing the server's cache reads each model once. Make it after the server,
    // whose variables the library reads. Throws if the library is there but cannot be loaded. A process can
    // have only one client with a library at a time.
    Client(const goldsrc::FileSystem& files, goldsrc::ModelCache& models, console::Console& console,
           bool withLibrary = true);
    ~Client();

    // Call before each frame of the server's. The buttons pass through the library, whose weapon menu may
    // swallow them. Angles and movement stay as they are.
    protocol::PlayerCommand finishCommand(protocol::PlayerCommand command, double seconds);

    // Call once for each snapshot, in order. The first of a level loads its models and sky.
    std::shared_ptr<scene::Scene> update(const protocol::Snapshot& snapshot, const View& view,
                                         const scene::Mouths& mouths = {});

    // Those that events, effects and the HUD have asked for since the last call.
    std::vector<scene::Sound> takeSounds();

    // Adds to those. A file that the game lacks is left out.
    void play(scene::Sound sound);

    // For the caller's own quads. Every scene has them among its assets.
    struct Shapes {
        scene::Picture white;
        scene::Picture dot;
    };
    Shapes shapes() const;

    // These are among the assets from the next update on.
    struct Icon {
        scene::Picture picture;  // Without a sprite if there is no such icon.
        IVec2 corner;
        IVec2 size;
    };
    Icon icon(std::string_view spriteList, std::string_view name);
    const hud::Font& font();  // The built-in one.

    // What is being said, for the next update.
    void setSubtitles(std::vector<std::string> lines);

    // The level's decals. What is recalled appears with the next new level. `recall` throws on bad bytes.
    void remember(saves::Sections& sections) const;
    void recall(const saves::RestoredSections& kept);

    // Tells the library which input does what a command such as "+jump" does. An empty name is none.
    void nameKeysWith(std::function<std::string(std::string_view command)> namer);

    // The engine functions that the library has called and that we do not provide.
    std::vector<std::string> unfilledSlotsReached() const;

private:
    std::unique_ptr<Session> session_;
};

}  // namespace fl::client
