// One surface at one instant, with all motion and materials worked out: what the renderer draws.
#pragma once

#include "graphics/glass/layout.h"
#include "graphics/glass/material.h"

namespace fl::glass {

constexpr size_t kMaxCasters = 16;

// One rounded rectangle of glass.
struct Pane {
    RoundRect shape;
    RoundRect whole;  // The bounds of all the cover's shapes, or `shape` again.
    float shortSide = 0;
    float depthMetres = 0;  // In front of the surface.
    float coverage = 1;
    Optics optics;
    Colour tint;
    Colour fill;
    bool flat = false;  // Only `fill`, with a soft edge.
    bool occluder = false;
    TexelRect cell;  // Slabs only.
};

// A slab's shadow on the cover and the plates.
struct Caster {
    RoundRect shape;
    float depthMetres = 0;
    float shadow = 0;
    std::optional<Hole> hole;  // With its clip set. It gives the shadow's drop and blur.
    float holeOpacity = 0;
};

struct Picture {
    Layout layout;
    Vec3 neutral;
    float coverDepthMetres = 0;
    std::vector<Pane> cover;
    std::vector<Pane> plates;  // From the back.
    std::vector<Pane> slabs;   // Ghosts included.
    std::vector<Caster> casters;
};

}  // namespace fl::glass
