// The parts of a Scene that are made of textured quads: effects, decals and the HUD.
#pragma once

#include <array>
#include <vector>

#include "goldsrc/formats/model_cache.h"

namespace fl::scene {

// A frame of a sprite that is one of the scene's Assets.
struct Picture {
    const goldsrc::Model* sprite = nullptr;
    int frame = 0;

    const goldsrc::IndexedImage& image() const { return sprite->sprite->frames[frame].image; }
};

// Premultiplied, so that with an alpha of 0 it adds.
inline Rgba8 packedTint(Vec4 tint) {
    const glm::vec<4, uint8_t> bytes(glm::clamp(tint, 0.0f, 1.0f) * 255.0f + 0.5f);
    return {bytes.r, bytes.g, bytes.b, bytes.a};
}

struct Corner {
    Vec3 position;
    Vec2 uv;  // From 0 to 1: pictures do not repeat.
    Rgba8 tint;
};

// Seen from both sides. A triangle repeats its last corner.
struct Quad {
    Picture picture;
    std::array<Corner, 4> corners;
    bool solid = false;  // Hides what is behind it, but for its holes. Otherwise it blends.
};

// Part of a decal, lying on a face of the level's map and lit as that is. Points are in the submodel's frame.
struct DecalPiece {
    Picture picture;
    int submodel = 0;
    int face = 0;
    std::array<Vec3, 4> points;
    std::array<Vec2, 4> uvs;
};

// By rising submodel, and then in the order of drawing.
using DecalPieces = std::vector<DecalPiece>;

// A colour over the whole view.
struct Fade {
    Picture white;
    Vec3 colour;
    float opacity = 0;
    bool multiplies = false;
};

// It covers the fade. What is nearer covers it, unless the fade hides that.
struct Hud {
    std::vector<Quad> quads;  // In the order of drawing. Positions are in pixels from the top left.
    Vec2 size;

    // Both in map units. At no distance it fills the picture. Otherwise it hangs before the head, level.
    float distance = 0;
    float width = 0;
    float riseDegrees = 0;  // Of its middle, above the line of sight.
};

}  // namespace fl::scene
