// What the hands feel of the game.
#pragma once

#include "core/input/input.h"
#include "lambdavr/game/avatar/hands/profiles.h"
#include "lambdavr/game/protocol/snapshot.h"

namespace fl::hands {

constexpr uint16_t kTriggers = abi::button::kAttack | abi::button::kAttack2;

constexpr Vibration kBlow{0.09f, 1};
constexpr Vibration kUse{0.25f, 1};
constexpr Vibration kInReach{0.03f, 0.1f};
constexpr Vibration kNotch{0.02f, 0.35f};
constexpr Vibration kDraw{0.08f, 0.8f};

class Haptics {
public:
    struct Firing {
        const WeaponProfile& profile;
        input::Side side;
        bool twoHanded;
        uint16_t buttons;
        bool launched;
    };

    // A controller plays one at a time, so the stronger stays.
    void feel(input::Side side, Vibration vibration);

    void feelShots(const protocol::Snapshot& snapshot, const Firing& firing);

    // Wounds, radiation and quakes.
    void feelSurroundings(const protocol::Snapshot& snapshot, float seconds);

    void stopHum() { humming_ = false; }

    // `seconds` have passed since the last call.
    std::vector<input::Pulse> take(float seconds, float scale);

private:
    struct Playing {
        Vibration vibration;
        bool fresh = false;
    };

    void feelInBoth(Vibration vibration);

    std::array<Playing, 2> playing_;
    uint16_t buttonsBefore_ = 0;
    double pulledAt_ = 0;  // When a trigger was last down.
    double firedAt_ = 0;
    bool humming_ = false;
    int radiationUnits_ = 0;  // How far away it is, or 0.
    float sinceClickSeconds_ = 0;
};

}  // namespace fl::hands
