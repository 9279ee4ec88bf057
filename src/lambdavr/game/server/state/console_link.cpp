#include "lambdavr/game/server/state/console_link.h"

#include <utility>

#include "core/base/log.h"

namespace fl::server::inline FL_WIDTH {

ConsoleLink::~ConsoleLink() {
    console_.setFallback({});
    for (const std::string& name : commands_) console_.removeCommand(name);
}

void ConsoleLink::addCommand(std::string_view name, console::Console::Handler handler) {
    if (console_.addCommand(name, std::move(handler))) commands_.emplace_back(name);
}

void ConsoleLink::callWith(const console::Command& command, const std::function<void()>& call) {
    console::Command outer = std::exchange(current_, command);
    call();
    current_ = std::move(outer);
}

void ConsoleLink::callForGuest(const console::Command& command, const std::function<void()>& call) {
    forGuest_ = true;
    callWith(command, call);
    forGuest_ = false;
}

void ConsoleLink::defer(std::string_view text) {
    if (forGuest_)
        return logInfo("refused the command \"{}\", which the game gave for a guest",
                       console::quotable(text));
    deferred_ += text;
}

void ConsoleLink::runDeferred() {
    if (!forGuest_ && !deferred_.empty()) console_.run(std::exchange(deferred_, {}));
}

}  // namespace fl::server::inline FL_WIDTH
