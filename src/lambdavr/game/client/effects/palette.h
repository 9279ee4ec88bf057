// The 256 colours that particles and blood are given by.
#pragma once

#include "core/base/math.h"
#include "goldsrc/files/file_system.h"
#include "goldsrc/formats/indexed_image.h"

namespace fl::effects {

// The game's gfx/palette.lmp, or else ramps of our own with the same hues in the same places.
goldsrc::Palette loadPalette(const goldsrc::FileSystem& files);

int nearestColour(const goldsrc::Palette& palette, goldsrc::Rgb8 colour);

// From 0 to 1.
inline Vec3 colourOf(goldsrc::Rgb8 colour) {
    return Vec3(colour.r, colour.g, colour.b) / 255.0f;
}

}  // namespace fl::effects
