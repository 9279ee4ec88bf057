// The game's client library: loading it, what it hooks, and the calls that need more than a line. Without
// one, each of these does nothing.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "core/console/console.h"
#include "goldsrc/abi/client_functions.h"
#include "lambdavr/game/protocol/player_command.h"

namespace fl::client {

struct Session;

template <typename Result, typename... Parameters>
void callIfPresent(Result (*function)(Parameters...), auto... arguments) {
    if (function != nullptr) function(arguments...);
}

class Library {
public:
    explicit Library(Session& session) : session_(session) {}
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();

    // Says so if the game has none. Throws if it cannot be used.
    void load();

    void finishCommand(protocol::PlayerCommand& command, float seconds);
    void notePlayer();
    void deliver(const std::string& message, std::span<const uint8_t> bytes);
    void direct(std::span<const uint8_t> bytes) const;
    void playEvent(const std::string& name, abi::EventArguments arguments);

    // For its side effects. The camera is the engine's, so the answer is dropped.
    void placeView();

    // False if the library does not do that.
    bool moveTempEntities();

    bool addCommand(std::string_view name, void (*handler)());
    void queueServerCommand(std::string_view text);
    void sendServerCommands();

    abi::ClientFunctions call{};

    // The bridge's.
    std::map<std::string, abi::ClientEngineFunctions::MessageHandler> messageHandlers;  // By lower-case name.
    std::map<std::string, abi::ClientEngineFunctions::EventHandler> eventHandlers;
    std::set<std::string> unfilledSlotsReached;
    console::Command currentCommand;
    std::string lentText;
    Vec3 viewAngles;
    abi::PlayerHull traceHull = abi::PlayerHull::Point;
    abi::MoveTrace lastTrace{};

private:
    struct Tables;

    void findExports(const std::string& path);
    void run(void (*handler)(), const console::Command& command);
    bool offerToConsole(const std::string& name);

    Session& session_;
    std::shared_ptr<Tables> tables_;
    std::shared_ptr<void> handle_;
    std::map<std::string, void (*)()> commands_;
    std::vector<console::Command> serverCommands_;
    uint16_t heldButtons_ = 0;
    abi::UserCommand lastCommand_{};
};

}  // namespace fl::client
