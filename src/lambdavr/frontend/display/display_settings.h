// The settings that a display is opened with. A change applies at the next start.
#pragma once

#include "core/console/cvars.h"
#include "graphics/gpu/device.h"

namespace fl::frontend {

struct DisplaySettings {
    float resolutionScale = 1;
    int refreshHz = 0;  // 0 leaves it to the runtime.
    bool multisample = true;
    gpu::Foveation foveation = gpu::Foveation::ShadingRate;
};

void defineDisplaySettings(console::Cvars& cvars);
DisplaySettings displaySettingsIn(const console::Cvars& cvars);

}  // namespace fl::frontend
