// Turns the controllers' input into what the wearer wants, by the control table.
#pragma once

#include "lambdavr/game/avatar/controls/intent.h"
#include "lambdavr/game/avatar/controls/preferences.h"
#include "lambdavr/link/controls/gestures.h"

namespace fl::avatar {

// What the controllers alone cannot tell.
struct Situation {
    bool inMenu = false;
    bool multiplayer = false;
    bool mayTeleport = false;
    std::array<bool, 2> handOnLadder{};  // By side.
};

constexpr float kRunUnitsPerSecond = 320;

// The direction bits that go with a move to the right and forward.
uint16_t directionBits(Vec2 move);

class Controls {
public:
    // Call once a frame: taps, holds and toggles act on changes.
    Intent read(const input::Input& input, const Preferences& preferences, const Situation& situation,
                double seconds);

    // In the last frame the weapon hand came to where a grip draws from the backpack.
    bool reachedBackpack() const { return reachedBackpack_; }

private:
    controls::Contexts contextsOf(const input::Input& input, input::Side weaponHand,
                                  const Situation& situation);
    protocol::PlayerCommand commandOf(const controls::Deeds& deeds);

    controls::Gestures gestures_;
    bool atBackpack_ = false;
    bool reachedBackpack_ = false;
    bool handsTogether_ = false;
    bool crouching_ = false;
    bool showingScores_ = false;
};

}  // namespace fl::avatar
