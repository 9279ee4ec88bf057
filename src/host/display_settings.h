// The settings that a display is opened with. A change applies at the next start.
#pragma once

#include "console/cvars.h"
#include "gpu/device.h"

namespace fl::host {

struct DisplaySettings {
    float resolutionScale = 1;
    int refreshHz = 0;  // 0 leaves it to the runtime.
    bool multisample = true;
    gpu::Foveation foveation = gpu::Foveation::ShadingRate;
};

void defineDisplaySettings(console::Cvars& cvars);
DisplaySettings displaySettingsIn(const console::Cvars& cvars);

}  // namespace fl::host
