// A camera frame, and the small picture that we make of it.
#pragma once

#include "core/base/image.h"

namespace fl::room {

// Of a frame, in pixels.
constexpr uint32_t kSmallestSide = 128;
constexpr uint32_t kLargestSide = 4096;

// Three bytes a pixel, sRGB, top row first. It points into the camera's buffer.
struct CameraFrame {
    const uint8_t* bytes = nullptr;
    int width = 0;
    int height = 0;
    size_t rowBytes = 0;
};

// A quarter of the size each way, and opaque. Each pixel is the mean of the middle two rows of its block:
// reading the frame is the whole cost, and the glass blurs away what the other two would add.
void reduce(const CameraFrame& frame, Image& picture);

// Whether what is not cut out is nearly all of one colour, and so no room. The view is black while the
// display or passthrough is off, and dark blue while nobody wears the headset.
bool isFlat(const Image& picture);

}  // namespace fl::room
