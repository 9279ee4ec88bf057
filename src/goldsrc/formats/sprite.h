// A sprite, SPR version 2.
#pragma once

#include <vector>

#include "core/base/files.h"
#include "core/base/math.h"
#include "goldsrc/formats/indexed_image.h"

namespace fl::goldsrc {

// Both have the file's values.
enum class SpriteFacing : int32_t { ParallelUpright, FacingUpright, Parallel, Oriented, ParallelOriented };
enum class SpriteBlend : int32_t { Normal, Additive, IndexAlpha, AlphaTest };

struct SpriteFrame {
    IVec2 topLeft;  // From the entity's origin, in pixels to the right and up.
    IndexedImage image;
};

struct Sprite {
    SpriteFacing facing = SpriteFacing::Parallel;
    SpriteBlend blend = SpriteBlend::Normal;
    IVec2 size;                       // Of the largest frame.
    std::vector<SpriteFrame> frames;  // At least one. Of a group of frames, the first.

    Transparency transparency() const;
};

Sprite parseSprite(ByteSpan file, std::string_view fileName);

// All frames get the palette of the first.
Bytes writeSprite(const Sprite& sprite);

}  // namespace fl::goldsrc
