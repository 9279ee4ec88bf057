// Turns a picture into draws and their uniforms, with no GPU involved.
//
// Glass is shaded into two small patches per pane: a coarse grid for the face, and for the rim a strip that
// is coarse along the outline and fine across it. The output only stretches those.
#pragma once

#include <cstddef>

#include "graphics/glass/uniforms.h"

namespace fl::glass {

// The room is taken to lie on a sphere around the point that its map was made from.
struct RoomSphere {
    Vec3 centre;
    float radius = 2.2f;
};

constexpr float kDefaultMetresPerPx = 0.98f / 1920;

struct Viewpoint {
    Quad quad;
    std::array<Vec3, 2> eyes;  // Left and right; a mono surface uses the first.

    // Converts the materials' widths. One value for all surfaces makes their bezels match.
    float metresPerPx = kDefaultMetresPerPx;
};

// Glass is shaded after what it sees: over the room, over that glass, or over both.
constexpr size_t kLayers = 3;

enum class Program {
    ShadeFace,
    ShadeRim,
    ShadeFaceOverGlass,
    ShadeRimOverGlass,
    Erase,
    Face,
    LonePane,  // Has nothing under it, so it replaces what is there.
    Pane,
    Join,  // Replaces what is there too, and reads the room rather than patches.
    Flat,
    Shadow,
    Hole
};
constexpr size_t kPrograms = 12;

enum class Part { Ring, Face, Both };

struct Draw {
    Program program = Program::Pane;
    Part part = Part::Face;
    Outline outline;
    TexelRect scissor;
    uint32_t viewOffset = 0;  // Into Plan::uniforms, like the next.
    uint32_t pieceOffset = 0;
    std::optional<size_t> stretches;  // The layer of patches that it reads.
};

struct Plan {
    struct Layer {
        std::vector<Draw> draws;
        IVec2 extent;
    };

    std::array<Layer, kLayers> layers;
    Layer output;

    // With these drawn first, the output leaves nothing of the last frame in any texel that it touches.
    std::vector<Draw> erasures;
    std::vector<std::byte> uniforms;
};

// Refills `plan`, whose memory is reused. `mipBias` is log2 of the room map's width over 1024. Throws if the
// patches need more rows than a texture can have.
void makePlan(const Picture& picture, const Viewpoint& viewpoint, const RoomSphere& room, float mipBias,
              Plan& plan);

}  // namespace fl::glass
