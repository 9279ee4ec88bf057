// How SteamVR shows an overlay: its place, size, curve and opacity.
#pragma once

#include "platform/steamvr/runtime.h"

namespace fl::steamvr {

struct Presentation {
    // The overlay's middle, with x to its right and z toward whoever reads it.
    Pose inRoom;
    std::optional<uint32_t> carrier;  // The tracked device that it moves with.
    Pose onCarrier;

    Vec2 metres;          // The width is measured along the curve.
    float curvature = 0;  // The share of a full cylinder that it spans.
    float pitchRadians = 0;
    float opacity = 1;
    uint32_t sortOrder = 0;
};

// Of any program's overlay. Empty if it is hidden, has no place or has gone.
std::optional<Presentation> presentationOf(const Runtime& runtime, OverlayHandle overlay);

}  // namespace fl::steamvr
