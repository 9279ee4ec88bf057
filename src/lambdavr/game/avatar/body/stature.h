// How tall the wearer is in the game, and whether they are ducking.
#pragma once

#include "lambdavr/game/avatar/controls/preferences.h"

namespace fl::avatar {

// Half-Life's, above the floor.
constexpr float kStandingEyeUnits = 64;
constexpr float kDuckedEyeUnits = 30;

class Stature {
public:
    // Takes this frame's height of the head above the stage.
    void track(float metres, const Preferences& preferences);

    // The wearer is upright now, in a chair or out of it.
    void measure();

    // Above the floor that the player stands on.
    float eyeUnits() const { return eyeUnits_; }
    bool ducks() const { return ducks_; }

private:
    std::optional<bool> seated_;
    float metres_ = 0;
    float seatedMetres_ = 1.2f;  // Until it is measured. At the start the headset may be lying on a desk.
    float tallestMetres_ = 0;
    float eyeUnits_ = kStandingEyeUnits;
    bool ducks_ = false;
};

}  // namespace fl::avatar
