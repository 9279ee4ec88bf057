// What the command line asks of glassd. docs/glassd.md describes each option.
#pragma once

#include "base/files.h"
#include "glass/live_surface.h"
#include "glass/renderer.h"
#include "shell/view.h"

namespace fl::shell {

struct Options {
    Path spec = "/dev/shm/lgs/glassd.json";
    bool demo = false;
    Path out;
    std::string keyPrefix = "glassd.";

    glass::StageOptions stage;
    float roomRadius = glass::RoomSphere().radius;
    double framesPerSecond = 72;
    double warmupSeconds = 3;
    std::optional<double> timeoutSeconds;
    bool once = false;
    bool bench = false;

    Path dump;
    Path dumpRoom;
    bool dumpView = false;
    ViewContent viewContent = ViewContent::None;
    glass::DebugView debugView = glass::DebugView::Off;

    std::string testBackdrop;
    Vec3 testHead;  // From the usual place.
};

}  // namespace fl::shell
