// Pictures for those who do not wear the headset: the mirror window, and screenshots.
#pragma once

#include <future>

#include "lambdavr/frontend/display/mirror_window.h"
#include "lambdavr/frontend/display/steady_view.h"
#include "lambdavr/frontend/frames/capture.h"

namespace fl::frontend {

class Onlooker {
public:
    // What one frame's commands write into.
    struct Pictures {
        Capture mirror;
        Capture screenshot;
        Path screenshotFile;
    };

    void mirror(bool wanted) { window_.keepOpen(wanted); }

    // Call for each frame, once the eyes are drawn. A `screenshot` that differs from the last one is taken.
    Pictures record(const Capturer& eyes, Compositor& compositor, const DisplayFrame& frame,
                    const std::vector<Layer>& layers, const Path& screenshot);

    // Once that frame's commands have finished. It waits for nothing.
    void deliver(Pictures pictures);

private:
    SteadyView steady_;
    Canvases mirrorCanvases_;
    double unmirroredSeconds_ = 0;
    Path lastScreenshot_;
    std::vector<std::future<void>> writing_;
    MirrorWindow window_;
};

}  // namespace fl::frontend
