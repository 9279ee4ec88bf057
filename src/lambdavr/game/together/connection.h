// What a host keeps for one guest.
#pragma once

#include "lambdavr/game/protocol/wire/command_stream.h"
#include "lambdavr/game/protocol/wire/notices.h"
#include "lambdavr/game/protocol/wire/state_stream.h"
#include "lambdavr/game/together/host.h"
#include "lambdavr/game/together/playout.h"

namespace fl::together {

// Its functions throw, with words for both players, when the guest has to go.
class Connection {
public:
    Connection(server::Server& server, link::Arrival arrival, wire::Greeting greeting)
        : server_(server), arrival_(std::move(arrival)), greeting_(std::move(greeting)) {}

    void receive(const link::Packet& packet);
    void runCommands(double seconds);
    void send(double seconds, const Host::Surroundings& surroundings, std::vector<link::Packet>& packets);

    // 0 until the guest has entered its first level.
    int slot() const { return slot_; }

private:
    // All this starts afresh with each level.
    struct Visit {
        enum class Stage { Loading, Entered, Seated };

        std::shared_ptr<const protocol::LevelInfo> level;  // As the guest has been told it.
        double since = 0;
        Stage stage = Stage::Loading;
        protocol::LightStyles lightStyles;
        protocol::Sky sky;
        protocol::MoveRules moveRules;
        std::array<std::string, protocol::kMaxSlots> infos;

        wire::CommandReceiver commands;
        Playout playout;
        uint32_t lastCommand = 0;
        wire::StateSender states;
    };

    bool isInLevel() const;
    void take(const wire::Note& note);
    void takeCommands(ByteSpan bytes);
    void seat(const Host::Surroundings& surroundings, wire::Bulletin& bulletin);
    void tellChanges(const protocol::GuestState& state, wire::Bulletin& bulletin);
    Bytes packetOf(const protocol::GuestState& state, const protocol::Happenings& passing);

    server::Server& server_;
    link::Arrival arrival_;
    std::optional<wire::Greeting> greeting_;  // Until it has been sent.
    protocol::Profile profile_;
    int slot_ = 0;
    std::optional<Visit> visit_;

    double clockSeconds_ = 0;
    double pingSeconds_ = 0;
    double pingToldAt_ = 0;
    Cadence cadence_;
    Budget bytes_{29'000, 12'000};
    Budget notes_{20, 60};
};

}  // namespace fl::together
