// What the shaders read, laid out as in shaders/uniforms.glsl (std140).
#pragma once

#include <cstdint>

#include "graphics/glass/picture.h"

namespace fl::glass {

// The push constants: the mesh of one draw. It is a ring around a rounded rectangle, and the face inside it.
struct Outline {
    Vec2 halfSize;
    Vec2 centreTexel;
    float texelsPerUnit = 1;
    float radius = 0;
    float outset = 0;
    float inset = 0;
    Vec2 clipPerTexel;  // Set when recording, like the next.
    Vec2 uvPerPatchTexel;

    bool operator==(const Outline&) const = default;
};

// Something that other glass sees behind it: one of the cover's shapes, a plate, or a hole's tone.
struct Backer {
    Vec2 centre;
    Vec2 halfSize;
    Vec2 faceCentre;
    Vec2 faceDensity;
    Vec3 flatColour;  // Linear.
    float opacity = 0;
    float radius = 0;
    int32_t layer = -1;  // Of its patch; none if it is flat.
    float bezel = 0;
    float padding = 0;
};

constexpr size_t kMaxBackers = kMaxCoverShapes + kMaxPlates + kMaxCasters;
constexpr float kMaxBackerBlurPx = 120;

// One surface for one eye. Positions are metres in the surface's frame: x right, y up, z to the viewer.
struct ViewBlock {
    Vec4 toWorld[3];
    Vec3 eye;
    float coverDepth = 0;
    Vec3 roomCentre;
    float roomRadius = 0;
    Vec3 light;
    float mipBias = 0;
    Vec3 neutral;
    float mapTexelPx = 0;
    Vec2 metresPerPx;  // Negative in y.
    Vec2 lightAcross;
    Backer backers[kMaxBackers];
};

struct PaneBlock {
    Vec2 centre;
    float depth = 0;
    float coverage = 0;

    Vec2 faceCentre;   // In texels of the patches.
    Vec2 faceDensity;  // Texels per px.
    Vec2 rimOrigin;    // The first corner sample of the first quadrant.
    Vec2 rimDensity;
    Vec2 halfSize;
    float radius = 0;
    float band = 0;  // The depth of the rim.
    float cornerColumns = 0;
    float rimRows = 0;
    float bezel = 0;
    float darkWidth = 0;

    Vec4 colourTint;  // Linear.
    Vec4 fill;        // sRGB.
    Vec2 sheenSlope;
    float sheenOffset = 0;
    float brightness = 1;

    float tint = 0;
    float frost = 0;
    float bandFrost = 0;
    float keep = 0;
    float clarity = 0;
    float dim = 0;
    float legibility = 0;
    float lens = 0;
    float dispersion = 0;
    float lensSteepness = 0;
    float lightSteepness = 0;
    float specular = 0;
    float gloss = 0;
    float lip = 0;
    float fresnel = 0;
    float sheen = 0;
    float dark = 0;
    float occlusion = 0;

    float contactShadow = 0;
    float contactDrop = 0;
    float contactBlur = 0;
    uint32_t joined = 0;    // For a join: the cover's shapes that overlap another, as bits over the backers.
    uint32_t sees[2] = {};  // Likewise, what is behind it.
    uint32_t borderPieces = 0;  // For a join.
    float padding[3] = {};
};

constexpr float kFilletPx = 20;
constexpr size_t kMaxBorderPieces = 64;

// A straight line, or with a radius a clockwise arc. In px of the surface.
struct BorderPiece {
    Vec2 from;
    Vec2 to;
    Vec2 centre;
    float radius = 0;
    float padding = 0;
};

// A place where the cover's shapes meet; see joins.h.
struct JoinBlock {
    PaneBlock pane;
    BorderPiece border[kMaxBorderPieces];
};
static_assert(sizeof(PaneBlock) % 16 == 0);

// Positions are px from the middle of the draw's outline.
struct CasterBlock {
    Vec2 centre;
    Vec2 halfSize;
    float radius = 0;
    float shadow = 0;
    float drop = 0;
    float blur = 0;
    Vec2 clipCentre;
    Vec2 clipHalfSize;
    Vec4 toneCounts;
    Vec4 tones[4 * kMaxEdgeTones];  // Premultiplied sRGB.
};

}  // namespace fl::glass
