// A page of the menu, and what all pages share.
#pragma once

#include <deque>

#include "goldsrc/files/languages.h"
#include "lambdavr/frontend/menu/form.h"
#include "lambdavr/frontend/menu/menu.h"
#include "lambdavr/link/controls/bindings.h"

namespace fl::menu {

// Stands in for the page until it is answered. Without an action it is a notice.
struct Dialog {
    std::string title;
    std::string text;
    std::string verb;  // On the button that agrees.
    Action agree;
    bool advised = false;
};

struct PlayerModel {
    std::string name;
    std::string title;
};

struct Context {
    console::Console& console;
    const goldsrc::FileSystem& files;
    Host host;
    Input input;  // This frame's.
    bool open = false;
    std::deque<Dialog> dialogs;
    controls::Bindings bindings;
    std::vector<goldsrc::Language> languages;  // That can be chosen.
    std::vector<PlayerModel> playerModels;
    ClipboardUse clipboard;
    bool looksForGames = false;  // A page says so each time that it is laid out.
    std::string wantedPack;      // For the page of a new game to show when it is next entered.

    controls::Layout layout();
    bool isGuest() const { return input.together.part == Together::Part::Guest; }

    // Each stays one word, whatever it holds.
    void issue(std::vector<std::string> words);
    void issueAndClose(std::vector<std::string> words);

    void showFailure(std::string cause);

    // Does it at once unless a level is running, which would be lost or left.
    void leaveLevel(std::string question, std::string verb, Action leave);
};

class Page {
public:
    virtual ~Page() = default;

    // Each time that it comes into view.
    virtual void enter() {}

    // Once a frame while it is in view, for what takes time or typing.
    virtual void update() {}

    virtual void layOut(Form& form) = 0;

    // For the bumpers. False if it has no further tab of its own that way.
    virtual bool turnTab(int /*direction*/) { return false; }

    // False unless it had a view within a view to leave.
    virtual bool goBack() { return false; }
};

class SaveShelf;

// What these are given must outlive the page.
std::unique_ptr<Page> makeHomePage(Context& context, SaveShelf& saves);
std::unique_ptr<Page> makeNewGamePage(Context& context);
std::unique_ptr<Page> makeLoadPage(Context& context, SaveShelf& saves);
std::unique_ptr<Page> makeSavePage(Context& context, SaveShelf& saves);
std::unique_ptr<Page> makeTogetherPage(Context& context);
std::unique_ptr<Page> makeGamesPage(Context& context);
std::unique_ptr<Page> makeSettingsPage(Context& context);
std::unique_ptr<Page> makeControlsPage(Context& context);
std::unique_ptr<Page> makeConsolePage(Context& context);

}  // namespace fl::menu
