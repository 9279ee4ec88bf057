// What the player has asked of the display.
#pragma once

#include <string>

#include "core/console/cvars.h"

namespace fl::frontend {

enum class Foveation { Off, ShadingRate, DensityMap, Inset };

struct DisplaySettings {
    float resolutionScale = 0;  // 0 follows the runtime.
    int refreshHz = 0;          // 0 leaves it to the runtime.
    int samples = 4;
    Foveation foveation = Foveation::ShadingRate;
    bool governed = true;
    std::string governorMemory;
    float eyeHeightMetres = 0;  // The wearer's, if they have set it.
    float brightness = 1;
    bool crispTextures = false;
    bool mirrored = false;

    bool operator==(const DisplaySettings&) const = default;
};

constexpr std::string_view kGovernorMemoryVariable = "vr_governor_memory";

void defineDisplaySettings(console::Cvars& cvars);
DisplaySettings displaySettingsIn(const console::Cvars& cvars);

}  // namespace fl::frontend
