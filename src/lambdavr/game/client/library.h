// The game's client library: loading it, what it hooks, and the calls that need more than a line. Without
// one, each of these does nothing.
#pragma once

#include <map>
#include <memory>
#include <set>

#include "core/console/console.h"
#include "goldsrc/abi/client_functions.h"
#include "lambdavr/game/client/entities/library_poser.h"
#include "lambdavr/game/libraries/loaded_library.h"
#include "lambdavr/game/libraries/shared_cvars.h"
#include "lambdavr/game/protocol/player_command.h"

namespace fl::client::inline FL_WIDTH {

struct Session;

void callIfPresent(auto function, auto... arguments) {
    if (function != nullptr) function(arguments...);
}

class Library {
public:
    explicit Library(Session& session);
    Library(const Library&) = delete;
    Library& operator=(const Library&) = delete;
    ~Library();

    // Throws if it cannot be used.
    void load(const Path& path);

    void finishCommand(protocol::PlayerCommand& command, float seconds);
    void notePlayers();
    void deliver(const std::string& message, std::span<const uint8_t> bytes);
    void direct(std::span<const uint8_t> bytes);
    void playEvent(const std::string& name, abi::EventArguments arguments);

    // For its side effects. The camera is the engine's, so the answer is dropped.
    void placeView();

    void addEntities();

    // False if the library does not do that.
    bool moveTempEntities();

    void* rootPanel(IVec2 size) const { return code_->rootPanel(size.x, size.y); }

    bool addCommand(std::string_view name, abi::Function<void()> handler);

    // On a guest, any text that the library passes to these may be the host's.
    bool maySet(std::string_view variable) const;
    void queueClientCommand(std::string_view text);
    void queueServerCommand(std::string_view text);
    void sendServerCommands();

    abi::ClientFunctions call{};
    LibraryPoser studio;

    // The bridge's.
    std::map<std::string, abi::ClientEngineFunctions::MessageHandler> messageHandlers;  // By lower-case name.
    std::map<std::string, abi::ClientEngineFunctions::EventHandler> eventHandlers;
    libraries::SharedCvars cvars;
    std::set<std::string> unfilledSlotsReached;
    console::Command currentCommand;
    std::string lentText;
    Vec3 viewAngles;
    abi::PlayerHull traceHull = abi::PlayerHull::Point;
    abi::MoveTrace lastTrace{};
    std::map<std::string, libraries::SharedPtr<uint8_t>> sequenceFiles;
    std::array<int32_t, 256> playerRecord{};  // player_info_t, where the library keeps the player's gait.

private:
    struct Tables;

    void findExports(const Path& path);
    void prepareWeapons();
    void hearServer(const auto& handle);
    void run(abi::Function<void()> handler, const console::Command& command);
    bool offerToConsole(const std::string& name);

    Session& session_;
    std::unique_ptr<Tables> tables_;
    std::optional<libraries::LoadedLibrary> code_;
    std::map<std::string, abi::Function<void()>> commands_;
    std::vector<console::Command> serverCommands_;
    bool weaponsPrepared_ = false;
    bool hearsServer_ = false;  // It is handling a message or an event.
    uint16_t heldButtons_ = 0;
    abi::UserCommand lastCommand_{};
};

}  // namespace fl::client::inline FL_WIDTH
