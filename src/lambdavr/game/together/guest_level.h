// A guest's stay in one of its host's levels: packets in, commands out, and a snapshot for each frame.
#pragma once

#include "lambdavr/game/protocol/wire/command_stream.h"
#include "lambdavr/game/protocol/wire/notices.h"
#include "lambdavr/game/protocol/wire/state_stream.h"
#include "lambdavr/game/together/prediction.h"
#include "lambdavr/game/together/recorder.h"
#include "lambdavr/game/together/view_clock.h"

namespace fl::together {

// Its functions throw if the host's packets make no sense.
class GuestLevel {
public:
    // Loads the map. `serial` is the guest's own, as a restarted host counts from the start again.
    GuestLevel(server::Replica& replica, Recorder& recorder, protocol::LevelInfo level, uint32_t serial);

    void take(wire::Bulletin bulletin);
    void take(ByteSpan unreliable);

    // The rest need the player to have been placed.
    bool hasBegun() const { return prediction_.hasBegun(); }

    // `isSample`: a packet follows, so others should see where the head and hands are now.
    void runFrame(const protocol::PlayerCommand& input, double seconds, bool isSample);
    Bytes packet();

    protocol::Snapshot& snapshot() { return snapshot_; }
    const protocol::Snapshot& snapshot() const { return snapshot_; }
    const std::vector<protocol::Traits>& traits() const { return traits_; }
    const protocol::Tally& tally() const { return timeline_.newest().tally; }
    protocol::WeaponForecast forecast() const;

private:
    void begin();
    void command(const protocol::PlayerCommand& input, int ms, bool isSample);
    void moveOn(int ms);
    void showLevel();
    void describePlayer(Vec3 viewAngles);
    void describeMembers();
    int knownModel(int index) const;

    server::Replica& replica_;
    Recorder& recorder_;
    uint32_t hostsSerial_;
    int slot_ = 0;
    std::array<std::string, protocol::kMaxSlots> infos_;
    protocol::MoveRules moveRules_;
    protocol::Happenings happenings_;  // For the next snapshot.

    wire::StateReceiver states_;
    wire::CommandSender commands_;
    Timeline timeline_;
    ViewClock clock_{0};
    Prediction prediction_;
    double unsimulatedMs_ = 0;
    uint32_t firstOfFrame_ = 0;
    int aimsForMs_ = 0;
    std::map<int, int64_t> hiddenUntilMs_;  // By entity: what the player has picked up.
    protocol::Presence presence_;

    protocol::Snapshot snapshot_;
    std::vector<protocol::Traits> traits_;
};

}  // namespace fl::together
