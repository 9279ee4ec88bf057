// The menus, on the session's thread: input in, a panel out, and console commands for all that they do.
#pragma once

#include <functional>

#include "core/base/files.h"
#include "core/input/input.h"
#include "lambdavr/frontend/menu/panel.h"
#include "lambdavr/frontend/menu/together.h"
#include "lambdavr/link/controls/menu_keys.h"

namespace fl::console {
class Console;
}

namespace fl::goldsrc {
class FileSystem;
}

namespace fl::menu {

// What the menu needs to know of the program around it.
struct Host {
    Path saves;        // The running game's folder of saves.
    Path data;         // Holds valve/ and the mods. Empty if there is none.
    Path home;         // Holds the player's additions to them.
    Path builtInData;  // Holds range/.
    Path downloads;

    // The latest lines of the log, oldest first. Called each frame while the console is shown.
    std::function<std::vector<std::string>()> log;
};

struct Input {
    controls::MenuKeys keys;
    std::optional<Vec2> pointer;  // From 0 to 1 across and down the panel.
    std::string typed;            // UTF-8, with '\b' for backspace and '\n' for enter.
    input::Controller controller = input::Controller::Frame;
    double seconds = 0;  // Real time since the last update.
    bool levelRunning = false;
    bool canSave = false;
    Together together;
};

class Menu {
public:
    // The first two must outlive it. It queues `newgame SKILL [MAP]`, `load NAME`, `save NAME`, `game NAME`,
    // `rescan`, `menu PAGE`, `quit` and the commands for playing together, and closes itself with the first
    // three.
    Menu(console::Console& console, const goldsrc::FileSystem& files, Host host);
    Menu(const Menu&) = delete;
    Menu& operator=(const Menu&) = delete;
    ~Menu();

    // Throws if there is no page of that name.
    void open(std::string_view page = "home");
    void close();
    bool isOpen() const;

    // Opens the menu with a message that the player dismisses.
    void notice(std::string title, std::string text);

    // The same with a question. The focus starts on `verb` if that is `advised`, and else on Cancel.
    void ask(std::string title, std::string text, std::string verb, std::function<void()> agree,
             bool advised);

    // Call it every frame, open or not: `keys.toggle` opens it, and going back closes it if a level is
    // running. Null while it is closed, and the same pointer for as long as nothing changes.
    std::shared_ptr<const Panel> update(const Input& input);

    // Null unless it is closed while somebody asks to join. `keys.toggle` then opens it at the request.
    std::shared_ptr<const Panel> banner() const;

    // It is showing the games on the local network.
    bool looksForGames() const;

private:
    class Screens;
    std::unique_ptr<Screens> screens_;
};

}  // namespace fl::menu
