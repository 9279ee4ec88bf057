// glassd-out.json: where Glass Shell finds each piece of glass, and whether glassd is well.
#pragma once

#include "glass/plan.h"
#include "glass/stage.h"
#include "shell/spec.h"

namespace fl::shell {

// Where a surface is in the room, and how that is known.
struct Placement {
    glass::Quad quad;
    std::string source = "none";
};

struct Status {
    std::string keyPrefix;
    glass::Moment now;
    Vec3 head;
    std::vector<Placement> placements;  // One for each surface.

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
};

// `stage` shows `spec`.
std::string statusJson(const Status& status, const Spec& spec, const glass::Stage& stage);

}  // namespace fl::shell
