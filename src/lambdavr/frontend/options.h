// What lambdavr is asked to play, and where that is.
#pragma once

#include <vector>

#include "core/console/cvars.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/diagnostics/diagnostics.h"
#include "lambdavr/frontend/display/display_choice.h"
#include "lambdavr/frontend/mixer/output.h"
#include "lambdavr/frontend/network/invitation.h"

namespace fl::frontend {

struct Notice {
    std::string title;
    std::string text;
};

struct Options {
    Path data;         // Empty if there is only the built-in game.
    std::string game;  // Empty for the data's own.
    Path home;
    std::string map;                    // Empty for the game's first.
    std::vector<std::string> commands;  // The words of "+command argument...", as they were typed.
    DisplayChoice display = DisplayChoice::Best;
    Diagnostics diagnostics;

    std::optional<network::Invitation> join;
    std::optional<uint16_t> port;  // To host on.
    bool deathmatch = false;       // For a server.

    // `run` and `serve` fill these in.
    audio::Output sound = audio::Output::None;
    bool attended = false;  // Somebody can work the menu.
    bool serves = false;
    std::optional<Notice> notice;  // Why this game has taken another's place.

    // The same folders and display, without what was meant for this game.
    Options forGame(std::string_view name) const;
};

// $XDG_DATA_HOME/lambdavr.
Path defaultHome();

// Steam's Half-Life, or empty.
Path defaultData();

// The folder that holds range/.
Path builtInData();

constexpr std::string_view kBuiltInGame = "range";

// The settings that choose among a game's folders.
constexpr const char* kLanguage = "language";
constexpr const char* kHdModels = "hd_models";
void defineFolderSettings(console::Cvars& cvars);

// The built-in game if neither a game nor data is named. There is no pack among them.
goldsrc::Sources sourcesOf(const Options& options, const console::Cvars& settings);

// Those, by the stored settings, and the pack that has the options' map. Throws, with the cure, if the game
// is missing.
goldsrc::FileSystem mountGame(const Options& options);

// As mountGame, but it also throws if the game's libraries could not start.
goldsrc::FileSystem mountPlayableGame(const Options& options);

}  // namespace fl::frontend
