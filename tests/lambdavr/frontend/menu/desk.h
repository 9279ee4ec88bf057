// A menu with made-up games and saves around it, and a player who works it by buttons or by pointing.
#pragma once

#include "core/console/console.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/menu/menu.h"
#include "support/places.h"

namespace fl::menu {

enum class Means { Buttons, Pointer };

using Words = std::vector<std::string>;

class Desk {
public:
    explicit Desk(Means means = Means::Buttons);

    void defineSettings();

    // With the guests Ada, in slot 2, and Grace, who is not in the level yet.
    void host();

    // A larger `age` is older. With `picture` false it has none.
    void addSave(const std::string& name, int age, const std::string& map = "c1a0",
                 bool picture = true) const;
    void addGame(const Path& root, const std::string& folder, const std::string& list,
                 const Words& files) const;
    Path savesFolder() const { return home / "valve/saves"; }

    // Runs a frame, and then more until the panel holds still.
    void run(const Input& input);
    void settle() { run({}); }
    void press(bool controls::MenuKeys::* key);
    void pointAt(Vec2 pixel, bool clicking = false);
    void type(const std::string& text);

    // By the desk's means. Each throws if the item cannot be reached.
    void goTo(const std::string& page);
    void reach(const std::string& item);
    void activate(const std::string& item);

    // Picks a choice or nudge of a row, where `direction` is the arrow that gets there in one step.
    void adjust(const std::string& row, const std::string& words, bool controls::MenuKeys::* direction);

    const Item* find(const std::string& item) const;
    bool shows(std::string_view text) const;

    Path folder = test::outputFolder();
    Path data = folder / "data";
    Path home = folder / "home";
    Path builtIn = folder / "built in";
    Path downloads = folder / "Downloads";
    Means means;
    bool levelRunning = true;
    input::Controller controller = input::Controller::Frame;
    Together together;
    std::vector<std::string> log;
    std::vector<Words> commands;  // All that reached the console.
    console::Console console;
    goldsrc::FileSystem files;
    Menu menu;
    std::shared_ptr<const Panel> panel;

private:
    goldsrc::FileSystem mountHalfLife() const;
    void step(Input input);
    void click(const std::string& item);
    const Item& require(const std::string& item) const;
};

}  // namespace fl::menu
