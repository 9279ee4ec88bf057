// Runs a guest's weapons in the client library, ahead of the host, so that a shot does not wait for it.
#pragma once

#include <array>

#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/game/protocol/weapon_forecast.h"

namespace fl::client::inline FL_WIDTH {

struct Session;

class Prediction {
public:
    explicit Prediction(Session& session) : session_(session) {}

    // What the new commands cause is added to the snapshot's happenings, as if the host had sent it.
    void run(const protocol::WeaponForecast& forecast, protocol::Snapshot& snapshot);

    // For the bridge. Each is false unless the library is predicting.
    bool takes(protocol::Event event);
    bool takesAnimation(int sequence, int body);

    // Of the last command, if a hand aimed it.
    std::optional<Vec3> aim() const { return aim_; }

private:
    struct Shot {
        int weapon = 0;
        int clip = 0;  // After it.
        uint32_t command = 0;
    };

    bool takesAsNew(const Shot& shot);
    Vec3 muzzleOf(const protocol::NumberedCommand& command, const protocol::PlayerState& player) const;

    Session& session_;
    std::array<uint16_t, 256> buttons_{};  // Of the last commands, by their numbers.
    std::optional<Vec3> aim_;
    uint32_t level_ = 0;
    Shot lastShot_;  // That has been shown on that level.

    // While the library runs a command.
    protocol::Snapshot* snapshot_ = nullptr;
    Vec3 muzzle_;  // From the player's origin.
};

}  // namespace fl::client::inline FL_WIDTH
