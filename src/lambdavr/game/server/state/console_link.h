// The server's and the library's commands and variables in the console, for as long as they exist, and the
// commands that the library asks to have run.
#pragma once

#include "core/console/console.h"
#include "lambdavr/game/libraries/shared_cvars.h"

namespace fl::server::inline FL_WIDTH {

class ConsoleLink {
public:
    explicit ConsoleLink(console::Console& console) : sharedCvars(console.cvars()), console_(console) {}
    ConsoleLink(const ConsoleLink&) = delete;
    ConsoleLink& operator=(const ConsoleLink&) = delete;
    ~ConsoleLink();

    console::Cvars& cvars() { return console_.cvars(); }

    void addCommand(std::string_view name, console::Console::Handler handler);
    void setFallback(console::Console::Handler handler) { console_.setFallback(std::move(handler)); }

    // Calls into the library with `command` as the one whose words it may ask for.
    void callWith(const console::Command& command, const std::function<void()>& call);
    // The same, but nothing that the library asks of the console meanwhile is done.
    void callForGuest(const console::Command& command, const std::function<void()>& call);
    const console::Command& currentCommand() const { return current_; }

    // The library's commands wait here, so that running them does not also run the player's queue.
    void defer(std::string_view text);
    void runDeferred();

    libraries::SharedCvars sharedCvars;

private:
    console::Console& console_;
    std::vector<std::string> commands_;
    console::Command current_;
    std::string deferred_;
    bool forGuest_ = false;
};

}  // namespace fl::server::inline FL_WIDTH
