#include "lambdavr/frontend/display/quality.h"

#include "core/base/text.h"

namespace fl::frontend {

std::string describe(const Quality& quality) {
    return fl::format("{}, {:.0f} % size, {}x{}", quality.inset ? "inset" : "no inset", quality.scale * 100,
                      quality.samples, quality.refreshHz > 0 ? fl::format(", {} Hz", quality.refreshHz) : "");
}

QualityChoices choicesFor(const DisplaySettings& settings, const DisplayAbilities& display) {
    constexpr int kSmallerSizes = 10;
    constexpr float kSizeStep = 0.95f;

    QualityChoices choices{.insets = {display.showsInset && settings.foveation == Foveation::Inset},
                           .scales = {1},
                           .refreshHz = {display.ownRefreshHz}};
    for (int samples = settings.samples; samples >= 1; samples /= 2) {
        if ((display.sampleCounts & samples) != 0) choices.samples.push_back(samples);
    }
    if (!settings.governed || !display.hasDeadline) {
        choices.samples.resize(1);
        return choices;
    }

    if (display.showsInset && !choices.insets.front() && settings.foveation != Foveation::Off)
        choices.insets.push_back(true);
    for (int step = 0; step < kSmallerSizes; ++step)
        choices.scales.push_back(choices.scales.back() * kSizeStep);
    for (const int hertz : {120, 90, 72}) {
        if (hertz < display.ownRefreshHz) choices.refreshHz.push_back(hertz);
    }
    return choices;
}

}  // namespace fl::frontend
