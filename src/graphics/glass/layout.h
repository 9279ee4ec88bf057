// Where things lie in a surface's texture: the backdrop on top, the slabs' atlas below, and in stereo
// a second copy of each beside the first.
#pragma once

#include "graphics/glass/description.h"

namespace fl::glass {

struct TexelRect {
    IVec2 corner;
    IVec2 size;

    IVec2 end() const { return corner + size; }
    bool operator==(const TexelRect&) const = default;
};

// The empty texels between any two regions, so that filtering one never reads another.
constexpr int kGutter = 2;
constexpr int kMaxTextureSide = 16384;

struct Layout {
    IVec2 size;       // Of one eye.
    IVec2 backdrop;   // The cover and the plates, at the top left.
    float scale = 1;  // Texels per px, exactly.
    int eyes = 1;
    float cropBegin = 0;  // The backdrop's columns that are on show. They are whole px, not whole texels.
    float cropEnd = 0;

    Layout() = default;

    // The scale comes out as near to `wantedScale` as whole texels and kMaxTextureSide allow.
    Layout(const Surface& surface, float wantedScale, bool withAtlas, bool stereo);

    IVec2 bufferSize() const { return {size.x * eyes, size.y}; }
    IVec2 cellSize(Vec2 slabSize) const;

    // Empty without an atlas.
    TexelRect atlasArea() const;

    // SteamVR splits a stereo panel at the middle of that panel's own rectangle, so each right copy
    // directly follows its left one. Eye 0 is the left, or the only one.
    float backdropShift(int eye) const { return static_cast<float>(eye) * (cropEnd - cropBegin); }
    TexelRect backdropIn(int eye) const;
    TexelRect cellIn(int eye, const TexelRect& cell) const;

    bool operator==(const Layout&) const = default;
};

}  // namespace fl::glass
