// From a material's name to the numbers that shade it: preset, size, dial, tune and phase, in that order.
#pragma once

#include "graphics/glass/description.h"

namespace fl::glass {

struct Optics {
    float tint = 0;        // How far the colour is pulled to neutral.
    float frost = 0;       // A mip of the room map.
    float bandFrost = 0;   // The same where the bezel bends the view.
    float keep = 0;        // The share of the room's swing in brightness that gets through.
    float clarity = 0;     // How much clearer the bezel is than the face.
    float dim = 0;         // Darkens what is behind.
    float legibility = 0;  // 1 keeps the face dark enough for white text.

    float bezelMetres = 0;
    float lensRadians = 0;
    float dispersion = 0;
    float lensSteepness = 0;
    float lightSteepness = 0;

    float specular = 0;
    float gloss = 0;
    float lip = 0;  // The highlight opposite the light, as a share of `specular`.
    float fresnel = 0;
    float sheen = 0;

    float dark = 0;  // The band inside the edge.
    float darkMetres = 0;
    float occlusion = 0;
    float contactShadow = 0;
    float castShadow = 0;
};

// Dim and None have the optics of Liquid, which settle the shadow that they cast.
Optics opticsOf(Material material, float shortSide, const Look& look);

// How much of each effect there is while glass materializes. Light comes first and shadows last.
struct Presence {
    float coverage = 1;
    float light = 1;
    float lens = 1;
    float body = 1;  // Frost, tints, fills, sheen and dimming.
    float shade = 1;
    float shadow = 1;

    static Presence atPhase(float phase);

    // The same optics, more transparent.
    Presence fadedBy(float opacity) const;
};

Optics materialized(Optics optics, const Presence& presence);

// The linear colour, of luminance about 1, that `tint` pulls toward.
Vec3 neutralOf(const Look& look);

Vec3 toLinear(Vec3 srgb);
Vec3 toSrgb(Vec3 linear);
float luminance(Vec3 linear);

}  // namespace fl::glass
