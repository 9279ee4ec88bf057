// All that passes between the front end and the game process. They take turns:
//
//     Start ->       <- Ready       Tick ->       <- GameFrame       Tick ->       ...
#pragma once

#include <map>

#include "core/input/input.h"
#include "goldsrc/files/sources.h"
#include "lambdavr/link/messages/report.h"
#include "lambdavr/link/messages/traffic.h"
#include "lambdavr/link/scene/rig.h"
#include "lambdavr/link/scene/scene.h"
#include "lambdavr/link/scene/soundscape.h"
#include "lambdavr/link/scene/window.h"

namespace fl::link {

enum class Role : uint8_t {
    Player,  // Plays in a level of its own, and may host guests there.
    Guest,   // Plays in a host's level. It takes no orders but commands.
    Server,  // Hosts guests and shows nothing: its frames have no scene or sound.
};

struct Start {
    goldsrc::Sources sources;
    bool mayRunUnconfined = false;  // If the kernel cannot confine it.
    bool withClientLibrary = true;
    float glanceDegrees = 0;  // See avatar::Avatar.
    Role role = Role::Player;
};

struct Variable {
    std::string name;
    std::string text;
    bool isSetting = false;
};

// The libraries are loaded, and no level is.
struct Ready {
    std::vector<Variable> variables;
};

// What the player, or the front end for them, has the game do.
struct Order {
    enum class Kind : uint8_t {
        Command,         // `words`, and in `text` the arguments as they were written.
        ShowScenery,     // The game's first map, to stand behind the main menu.
        NewGame,         // On the map `text`, at the skill in `words` if there is one.
        Load,            // The game `saved`.
        Save,            // After a death the player comes back to it.
        RecoveryPoint,   // A save of which the game takes no notice.
        HostCoop,        // Guests may come. A running campaign goes on, with room for them.
        HostDeathmatch,  // Guests may come. It ends the level: a NewGame must follow.
        StopHosting,     // The guests are gone. A campaign goes on, and a deathmatch ends.
    };

    Kind kind = Kind::Command;
    std::string text;
    std::vector<std::string> words;
    Bytes saved;      // By saves::encodeGame.
    uint32_t id = 0;  // For the answer to refer to. Never 0.
};

// After a stall the game slows down rather than leaps.
constexpr double kLongestFrameSeconds = 0.1;

struct Tick {
    double seconds = 0;
    input::Input input;
    std::optional<scene::Window> window;  // If that is what the game is shown in.
    bool inMenu = false;                  // The input was meant for the menu.
    bool paused = false;                  // A game with other players in it goes on all the same.
    bool wantsReport = false;
    std::map<std::string, std::string> settings;  // Those that have changed.
    std::vector<Order> orders;
    Incoming incoming;
};

// What the game answers to an order, or asks for by itself. The front end decides what comes of it.
struct Request {
    enum class Kind : uint8_t {
        OrderFailed,         // `text` is the cause, as in the next two.
        LevelFailed,         // It has ended.
        CannotGoOn,          // To another level or a save.
        Save,                // `saved`. Without an order, as `text`.
        Load,                // The save `text`.
        OpenMenu,            // At the page `text`.
        Quit,                // A script's.
        EndGame,             // The library has finished the game.
        LastTitle,           // It has not, but the story is over.
        KeepWeaponProfiles,  // `text` is the player's file.
        KeepLaserSight,      // `text` is the setting's value.
        MapChanged,          // The map `text` has started afresh, and not as it was saved.
    };

    Kind kind = Kind::OrderFailed;
    std::string text;
    uint32_t order = 0;  // The id of the one that it answers, or 0.
    Bytes saved;         // By saves::encodeGame.
};

struct GameFrame {
    // Both are missing while the game stands still.
    std::shared_ptr<const scene::Scene> scene;
    std::optional<audio::Soundscape> sound;

    scene::Rig rig;
    std::array<std::optional<Pose>, 2> grips;  // In the map, as they were for the scene.
    std::vector<input::Pulse> pulses;
    bool playing = false;  // A level is running, and not as scenery.
    bool canSave = false;
    std::vector<Request> requests;
    std::optional<Report> report;  // If the tick asked for one.
    Outgoing outgoing;
    std::vector<Companion> companions;  // Empty in a game alone.
};

// Whose code the game process is running. It tells whom to blame if that is the end of it.
enum class Activity : uint8_t { Other, Server, Client, RecoveryPoint };

}  // namespace fl::link
