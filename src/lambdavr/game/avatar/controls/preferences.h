// The wearer's choices about controls and movement, which are saved console variables.
#pragma once

#include "core/input/input.h"
#include "lambdavr/link/controls/control_table.h"
#include "lambdavr/link/scene/rig.h"

namespace fl::console {
class Cvars;
}

namespace fl::avatar {

struct Preferences {
    input::Side weaponHand = input::Right;
    input::Side moveStick = input::Left;
    float snapDegrees = 45;  // At 0, turning is smooth.
    float turnDegreesPerSecond = 120;
    bool walksByHead = true;  // Or else by the other hand.
    bool teleports = false;
    float vignette = 0;  // Up to 1.
    bool seated = false;
    float eyeHeightMetres = 0;  // Upright, as the runtime measures it. 0 until it is set.
    float duckShare = 0.85f;    // Of that height, below which the player ducks. At 0 they never do.
    float unitsPerMetre = scene::kUnitsPerMetre;
    bool climbsByHand = false;
    bool logsInput = false;
    std::span<const controls::ControlRow> bindings = controls::controlTable();
};

void definePreferences(console::Cvars& cvars);
Preferences preferencesOf(const console::Cvars& cvars);

}  // namespace fl::avatar
