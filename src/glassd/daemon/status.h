// glassd-out.json: where Glass Shell finds each piece of glass, and whether glassd is well.
#pragma once

#include "glassd/daemon/scene.h"

namespace fl::glassd {

struct Status {
    std::string keyPrefix;
    glass::Moment now;

    bool healthy = true;
    bool exiting = false;
    bool dashboard = false;
    int64_t frames = 0;
    double framesPerSecond = 0;
    double gpuMs = 0;
    double secondsSinceSubmit = -1;  // Negative before the first.
    double roomMs = 0;
    int64_t roomUpdates = 0;
    std::string feed = "off";
    std::string feedSource = "none";
};

std::string statusJson(const Status& status, const Scene& scene);

}  // namespace fl::glassd
