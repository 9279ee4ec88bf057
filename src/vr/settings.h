// The wearer's choices about controls and movement, which are saved console variables.
#pragma once

#include "wearer/rig.h"
#include "xr/input.h"

namespace fl::console {
class Cvars;
}

namespace fl::vr {

struct Settings {
    xr::Side weaponHand = xr::Right;
    xr::Side moveStick = xr::Left;
    float snapDegrees = 45;  // At 0, turning is smooth.
    float turnDegreesPerSecond = 120;
    bool walksByHead = true;  // Or else by the other hand.
    bool teleports = false;
    float vignette = 0;  // Up to 1.
    bool seated = false;
    float eyeHeightMetres = 0;  // Upright, as the runtime measures it. 0 until it is set.
    float duckShare = 0.85f;    // Of that height, below which the player ducks. At 0 they never do.
    float unitsPerMetre = kUnitsPerMetre;
    bool climbsByHand = false;
    bool logsInput = false;
};

void defineSettings(console::Cvars& cvars);
Settings settingsOf(const console::Cvars& cvars);

}  // namespace fl::vr
