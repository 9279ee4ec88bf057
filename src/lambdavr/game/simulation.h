// All of the game: console, server, client, sound and the wearer's avatar, stepped one frame at a time.
#pragma once

#include "core/console/console.h"
#include "lambdavr/game/avatar/avatar.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/game/client/voices/audio.h"
#include "lambdavr/game/configs.h"
#include "lambdavr/game/ending.h"
#include "lambdavr/game/progress.h"
#include "lambdavr/game/state_hash.h"
#include "lambdavr/game/together/guest.h"
#include "lambdavr/game/together/host.h"
#include "lambdavr/link/messages/messages.h"

namespace fl::game {

class Simulation {
public:
    // What it tells as it goes, and not in a frame.
    struct Watchers {
        std::function<void(link::Activity)> activity = [](link::Activity) {};
        goldsrc::ModelCache::Watcher loading;
    };

    // Loads the game's libraries, or throws. `files` must outlive it.
    Simulation(const goldsrc::FileSystem& files, const link::Start& start, Watchers watchers);
    Simulation(const Simulation&) = delete;
    Simulation& operator=(const Simulation&) = delete;

    link::Ready ready() const;
    link::GameFrame step(const link::Tick& tick);

private:
    const goldsrc::FileSystem& filesFor(link::Activity activity) const;
    avatar::Surroundings surroundings();
    Progress::SectionOwners sectionOwners();
    void addScriptCommands();

    void ask(link::Request::Kind kind, std::string text = {}, Bytes saved = {});
    void attempt(link::Request::Kind failure, const std::function<void()>& action);
    void apply(const std::map<std::string, std::string>& settings);
    void configureLevel();
    void obey(const link::Order& order);
    void obey(const server::Request& request);
    void advance(const link::Tick& tick, const avatar::Intent& intent, double seconds,
                 link::GameFrame& frame);
    void show(const link::Tick& tick, double seconds, link::GameFrame& frame);
    link::Report report() const;

    // Throws for a guest.
    Progress& progress();

    // simulation_together.cpp: hosting, and being a guest.
    std::unique_ptr<together::Guest> makeGuest();
    void defineProfile();
    protocol::Profile profile() const;
    void startHosting(protocol::Rules rules);
    void stopHosting();
    void receive(const link::Incoming& incoming);
    void send(double seconds, link::GameFrame& frame);
    std::vector<link::Report::Player> playersForReport() const;

    const goldsrc::FileSystem& files_;
    Watchers watchers_;
    goldsrc::ModelCache models_;
    console::Console console_;
    link::Role role_;
    std::unique_ptr<server::Server> server_;  // One of these two is null.
    std::unique_ptr<together::Guest> guest_;
    server::LocalPlayer& player_;
    audio::Audio audio_;
    std::unique_ptr<client::Client> ownClient_;
    client::Client& client_ = *ownClient_;
    avatar::Avatar avatar_;
    std::optional<Progress> progress_;  // With the server.
    Configs configs_;
    std::optional<together::Host> host_;
    std::optional<protocol::Profile> hostsProfile_;  // As the server has been told it.

    std::vector<link::Request> requests_;  // For the next frame.
    uint32_t order_ = 0;                   // The one being carried out.
    std::array<std::optional<Pose>, 2> grips_;
    std::shared_ptr<const protocol::LevelInfo> levelShown_;
    uint32_t levelConfigured_ = 0;  // Its serial.
    bool hasShown_ = false;
    Ending ending_;
    StateHash stateHash_;
};

}  // namespace fl::game
