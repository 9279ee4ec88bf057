// Writes one frame's pictures and state to disk, for checks with nobody in the headset.
#pragma once

#include "host/capture.h"
#include "host/game_frame.h"
#include "host/laser.h"
#include "render/eye.h"

namespace fl::host {

struct Dump {
    struct Eye {
        Capture picture;
        Capture composited;
        xr::View onStage;
        render::Eye inMap;
    };

    uint64_t frameNumber = 0;
    GameFrame game;  // With its report.
    xr::Input input;
    std::vector<Layer> layers;
    std::optional<Laser> laser;
    std::vector<Eye> eyes;  // A window has one.
};

// vr-state.json comes last, so whoever waits for it finds the pictures complete.
void writeDump(const Path& folder, const Dump& dump);

}  // namespace fl::host
