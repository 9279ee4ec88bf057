// The front end's side of one game: the player's console, the menu, settings, saves and sound, round a game
// process that may fail at any time. It holds all that must outlast that process.
#pragma once

#include <deque>

#include "core/console/console.h"
#include "lambdavr/frontend/frames/frame_content.h"
#include "lambdavr/frontend/menu/menu.h"
#include "lambdavr/frontend/mixer/playback.h"
#include "lambdavr/frontend/options.h"
#include "lambdavr/frontend/process/game_link.h"
#include "lambdavr/frontend/storage/recovery_points.h"
#include "lambdavr/frontend/storage/save_writer.h"
#include "lambdavr/frontend/storage/settings_file.h"
#include "lambdavr/link/controls/bindings.h"
#include "lambdavr/link/controls/program_controls.h"

namespace fl::network {
class Guest;
struct Description;
}  // namespace fl::network

namespace fl::frontend {

class Multiplayer;

class Session {
public:
    // `files` are those of `options`. The game process dies with the calling thread. The session is a guest's
    // if `multiplayer`, which must outlive it, or `options` is joining a host.
    Session(goldsrc::FileSystem files, Options options, Multiplayer& multiplayer);
    Session(const Session&) = delete;
    Session& operator=(const Session&) = delete;
    ~Session();

    // Unattended, it waits for the game's frame, and throws if the game fails. Attended, it waits only
    // briefly, so that the menu works whatever the game does. Both throw if the first map or save cannot be
    // loaded.
    FrameContent step(const FrameInput& input);

    // Saves the game as it is, or else as it was at the last recovery point. It waits under a second.
    void rescue();

    struct NextGame {
        goldsrc::FileSystem files;
        Options options;
    };

    // The one that the player wants in this one's place.
    std::optional<NextGame> takeNextGame() { return std::exchange(nextGame_, std::nullopt); }

    // Others play in it, or may, so it does not pause.
    bool isShared() const;

    // 0 while there is none.
    int gameProcessId() const { return game_ ? game_->process().id() : 0; }

private:
    using Clock = GameProcess::Clock;
    using Kind = link::Order::Kind;

    // A setting: the games that the player lets run where the kernel cannot confine them.
    static constexpr const char* kUnconfinedGames = "unconfined_games";

    enum class Naming { AsGiven, InCampaign };  // See saves::Campaign::nameFor.

    // An order, and what the game must not be trusted with.
    struct Errand {
        link::Order order;  // Its id becomes 0 once the game has said that it failed, or has given the save.
        std::string saveName;  // To write to, or to load from when its turn comes.
        Naming naming = Naming::AsGiven;
        std::function<void(const std::string&)> onFailure;
        bool resumes = false;                     // It goes back to a recovery point.
        std::optional<saves::Campaign> campaign;  // That it begins, once it has been made ready.
        bool endedLevel = false;                  // The game was started again for it, on other files.

        bool begins() const {
            return order.kind == Kind::ShowScenery || order.kind == Kind::NewGame || order.kind == Kind::Load;
        }
    };

    // session.cpp: a frame.
    void runConsole(const std::string& commands);
    void runMenu(const FrameInput& input, const controls::MenuKeys& keys);
    void prepareTick(const FrameInput& input, bool inMenu);
    void exchange(Clock::time_point deadline);
    void sendTick();
    void accept(const link::Ready& ready);
    void accept(link::GameFrame frame);
    void noteBeginning(const Errand& errand, std::span<const link::Request> requests);
    void keepSettings(double seconds);
    FrameContent contentFor(const FrameInput& input);

    // session_orders.cpp: what the player asks of the game.
    void addCommands();
    void forward(const console::Command& command);
    void setLeadingVariables();
    void obeyOptions();
    void send(Errand errand);
    void begin(Errand errand);
    void requireSaves() const;
    Errand newGame(std::string map, std::vector<std::string> skill = {});
    Errand load(std::string_view name, Naming naming = Naming::AsGiven);
    void save(std::string_view name, const console::Command& command, Naming naming = Naming::AsGiven);
    void showScenery();
    void makeReady(Errand& errand);
    void takeWaiting(link::Tick& tick);
    std::function<void(const std::string&)> noticeOf(std::string title);

    // session_files.cpp: which files the game runs on.
    goldsrc::Sources sourcesFor(const saves::Campaign& campaign) const;
    void restartOn(goldsrc::Sources sources);
    void followSources();
    void rescan();

    // session_requests.cpp: what the game asks of us.
    void answer(link::Request request, std::span<Errand> errands);
    void keepSave(link::Request request, Errand* errand);
    void keepWeaponProfiles(const std::string& file, const Errand* errand);
    void interrupt(link::Request::Kind kind, const std::string& text);
    void endGame();
    Notice announceEnd() const;

    // session_failures.cpp: starting the game, and its end.
    void startGame();
    void endGameProcess();
    void recoverFrom(const GameFailure& failure);
    void askToRunUnconfined(const std::string& cause);
    void goOn();
    void resume();
    void writeRescue(const saves::RecoveryPoints::Point* point);

    // session_together.cpp: hosting and joining.
    void addTogetherCommands();
    bool isGuest() const { return role_ == link::Role::Guest; }
    bool allowsSaves() const;
    std::string playerName();
    network::Description description(bool deathmatch);
    void listen(bool deathmatch);
    void host(const std::string& rules, const std::string& map);
    void requireMap(const std::string& map) const;
    void leaveForOwnGame(const link::Order& newGame);
    void leave();
    Options& startAgain();
    void followConnection();
    void partFromHost(const std::string& reason);
    void enterHostsLevel();
    void orderHosting(link::Tick& tick);
    network::Guest* connectionToHost();
    link::Incoming takeIncoming();
    void sendOutgoing(const link::Outgoing& outgoing);

    goldsrc::FileSystem files_;
    Options options_;
    Multiplayer& multiplayer_;
    link::Role role_;
    console::Console console_;
    SettingsFile settings_;
    saves::SaveWriter saves_;
    saves::RecoveryPoints points_;
    audio::Playback playback_;
    controls::Bindings bindings_;
    controls::ProgramControls controls_;
    menu::Menu menu_;

    std::optional<GameLink> game_;    // Empty after a failure, until the player wants to play.
    std::optional<link::Tick> tick_;  // What has gathered since the last one was sent.
    std::deque<Errand> waiting_;
    std::vector<Errand> sent_;  // With the tick that the game is working on.
    bool sentPaused_ = false;
    uint32_t lastOrderId_ = 0;
    uint32_t lastSavedOrder_ = 0;
    std::map<std::string, std::string> settingsSent_;
    std::optional<uint64_t> revisionSent_;  // Of the variables.
    std::vector<std::string> gameVariables_;
    std::map<std::string, link::Order>
        definitions_;  // The player's variables and aliases, for the next process.
    bool sourcesMayDiffer_ = false;
    Path serverLibrary_;
    Path clientLibrary_;  // Empty if the game runs without.

    FrameContent content_;  // As of the game's last frame.
    bool playing_ = false;
    bool canSave_ = false;
    std::vector<link::Companion> companions_;
    bool hasJoined_ = false;
    bool hasEntered_ = false;  // The host's level.
    input::Input input_;
    bool hasBegun_ = false;     // The options' map or save has been asked for, or the player's choice.
    bool scriptWaits_ = false;  // For a frame of the game.
    std::optional<Errand> lastBeginning_;
    int clientFailures_ = 0;
    std::optional<Clock::time_point> lastFailure_;
    std::string lastNotice_;
    double unkeptSeconds_ = 0;
    std::optional<NextGame> nextGame_;
};

}  // namespace fl::frontend
