// What the governor may trade for time, and what the player's settings leave it to choose from.
#pragma once

#include <vector>

#include "lambdavr/frontend/display/display_settings.h"

namespace fl::frontend {

struct Quality {
    bool inset = false;
    float scale = 1;  // Of each side of the eyes' images.
    int samples = 1;
    int refreshHz = 0;  // 0 if the rate is not ours to set.

    bool operator==(const Quality&) const = default;
};

std::string describe(const Quality& quality);

// Each has the best first, and is never empty.
struct QualityChoices {
    std::vector<bool> insets;
    std::vector<float> scales;
    std::vector<int> samples;
    std::vector<int> refreshHz;

    bool operator==(const QualityChoices&) const = default;
};

struct DisplayAbilities {
    unsigned sampleCounts = 1;  // The sum of those that the GPU has.
    bool showsInset = false;
    bool hasDeadline = false;
    int ownRefreshHz = 0;
};

QualityChoices choicesFor(const DisplaySettings& settings, const DisplayAbilities& display);

}  // namespace fl::frontend
