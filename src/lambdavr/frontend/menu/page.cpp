#include "lambdavr/frontend/menu/page.h"

#include "core/console/console.h"

namespace fl::menu {

controls::Layout Context::layout() {
    return bindings.layoutOf(input.controller, console.cvars());
}

void Context::issue(std::vector<std::string> words) {
    console::Command command = console::commandOf(std::move(words));
    command.onFailure = [this](const std::string& cause) { showFailure(cause); };
    console.queueFromPlayer(std::move(command));
}

void Context::issueAndClose(std::vector<std::string> words) {
    issue(std::move(words));
    open = false;
}

void Context::showFailure(std::string cause) {
    dialogs.push_back({"That did not work", std::move(cause)});
}

void Context::leaveLevel(std::string question, std::string verb, Action leave) {
    if (!input.levelRunning) return leave();
    const char* loss =
        isGuest() ? "The others will play on without you." : "Progress that you have not saved will be lost.";
    dialogs.push_back({std::move(question), loss, std::move(verb), std::move(leave)});
}

}  // namespace fl::menu
