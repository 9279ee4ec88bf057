// Writes one frame's pictures and state to disk, for checks with nobody in the headset.
#pragma once

#include <future>

#include "lambdavr/frontend/display/laser.h"
#include "lambdavr/frontend/frames/capture.h"
#include "lambdavr/frontend/frames/frame_content.h"
#include "lambdavr/frontend/render/eye.h"

namespace fl::frontend {

struct Dump {
    struct Eye {
        Capture picture;
        Capture inset;   // Null if there is none.
        Capture layers;  // Likewise. At the size of the whole picture.
        input::View onStage;
        render::Eye inMap;
    };

    uint64_t frameNumber = 0;
    FrameContent game;  // With its report.
    input::Input input;
    std::vector<Layer> layers;
    std::optional<Laser> laser;
    std::optional<render::Inset> inset;
    std::vector<Eye> eyes;  // A window has one, and a server none.
};

// Writes on another thread: at a headset's size it takes seconds, for which the view must not stand still.
class DumpWriter {
public:
    explicit DumpWriter(Path folder) : folder_(std::move(folder)) {}

    // Waits for the one before. vr-state.json comes last, so whoever waits for it finds the pictures
    // complete. A failure is logged.
    void write(Dump dump);

    // Waits for the last. False if that one failed.
    bool finish() { return !writing_.valid() || writing_.get(); }

private:
    Path folder_;
    std::future<bool> writing_;
};

}  // namespace fl::frontend
