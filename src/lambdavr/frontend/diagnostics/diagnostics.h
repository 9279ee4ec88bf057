// Settings for running with nobody in the headset, from vr-diag.ini and --diag. docs/manual/diagnostics.md
// lists them.
#pragma once

#include <optional>
#include <string>

#include "core/base/files.h"
#include "lambdavr/frontend/diagnostics/press_script.h"

namespace fl::frontend {

// Frames are counted from 1, the first that shows the game.
struct Diagnostics {
    std::string map;
    std::string save;        // To start from, in place of the map.
    bool autostart = false;  // The game's first map, without the menu.
    std::string commands;
    PressScript presses;

    std::optional<uint32_t> eyeSize;
    bool forceRender = false;
    float yawDegrees = 0;      // Of the synthetic head, to the left.
    float pitchDegrees = 0;    // Upward.
    float rollDegrees = 0;     // To the left.
    float handYawDegrees = 0;  // Of the synthetic hands' aim, from the head's.
    float handPitchDegrees = 0;
    float handGapMetres = 0.5f;
    std::optional<float> gazeYawDegrees;  // From the head's. With either, the gaze counts as tracked.
    std::optional<float> gazePitchDegrees;
    std::optional<double> paceHz;  // Off screen, frames are due at this rate, as in a headset.

    uint64_t drawFrom = 1;  // Off screen, earlier frames are played but not drawn.
    std::optional<uint64_t> dumpFrame;
    std::optional<uint64_t> exitAfterFrames;
    std::optional<double> exitAfterSeconds;
    bool probe = false;  // The dumped eyes are plain red and blue.
    bool logPerformance = false;
    bool oneShot = false;

    // Takes "key=value". Throws if the key is unknown or the value does not suit it.
    void set(std::string_view setting);
};

// Reads <home>/vr-diag.ini if it is there. Throws, naming the line, if one is wrong.
Diagnostics readDiagnostics(const Path& home);

}  // namespace fl::frontend
