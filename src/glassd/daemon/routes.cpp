#include "glassd/daemon/routes.h"

#include "platform/steamvr/headset_view.h"

namespace fl::glassd {

std::vector<room::Route> routesOf(const Options& options, room::SharedView* shared) {
    std::vector<room::Route> routes;
    if (options.feedSource != FeedSource::V4l2 && shared != nullptr)
        routes.push_back({.name = "image", .open = [shared] { return shared->open(); }, .usesGpu = true});
    if (options.feedSource != FeedSource::Image)
        routes.push_back(
            {.name = "v4l2", .open = [device = options.feed] { return room::openV4l2Camera(device); }});
    return routes;
}

room::Calibration builtInCalibration(const steamvr::Runtime* runtime) {
    room::Calibration calibration;
    if (runtime != nullptr) calibration.eye = steamvr::eyeOfHeadsetView(*runtime).value_or(calibration.eye);
    return calibration;
}

}  // namespace fl::glassd
