// The ways to the headset's view that the options allow, and how that view lies.
#pragma once

#include "glassd/daemon/options.h"
#include "glassd/room/feed.h"
#include "glassd/room/shared_view.h"

namespace fl::glassd {

// The best first. `shared` may be null.
std::vector<room::Route> routesOf(const Options& options, room::SharedView* shared);

// For want of a feed.cfg. `runtime` may be null.
room::Calibration builtInCalibration(const steamvr::Runtime* runtime);

}  // namespace fl::glassd
