// How finely a pane is shaded, and where its samples go.
#pragma once

#include "graphics/glass/uniforms.h"

namespace fl::glass {

constexpr int kPatchColumns = 1024;

// Hands out rectangles row by row. Nothing is kept from frame to frame, so nothing is ever freed.
class PatchPacker {
public:
    TexelRect take(IVec2 size);
    IVec2 extent() const { return extent_; }

private:
    IVec2 next_;
    IVec2 extent_;
};

struct PanePatches {
    TexelRect face;
    TexelRect rim;
};

// Sizes the patches for the finest detail that the pane's frost lets through, and writes their mapping into
// `block`, whose shape and optics are set. `detailPx` is the size of one unfrosted texel of the room.
PanePatches placePatches(PaneBlock& block, float texelsPerPx, float detailPx, PatchPacker& packer);

}  // namespace fl::glass
