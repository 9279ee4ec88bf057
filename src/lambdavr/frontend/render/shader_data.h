// The structures that shaders read. shaders/frame.glsl and the vertex inputs are their other side.
#pragma once

#include "lambdavr/link/scene/scene.h"

namespace fl::render {

constexpr uint32_t kMaxViews = 2;
constexpr uint32_t kMaxLights = 16;

// Mappers lay brush entities and flat sprites exactly on walls, and count on their being drawn over them.
constexpr float kEntityDepthScale = 1.0002f;
constexpr float kDecalDepthScale = 1.0004f;

enum SetIndex : uint32_t { kFrameSet, kLightSet, kTextureArraySet };

struct LightUniforms {
    Vec4 originAndRadius;
    Vec4 colour;  // For each unit inside the radius.
};

// Each axis of the map is cut into slices, whose numbers wrap round. A slice has a bit for each light that
// reaches into it, so a pixel need only add up the lights that all three of its slices name.
constexpr int kLightSlices = 64;
constexpr float kLightSliceUnits = 16;
using LightSlices = std::array<glm::uvec4, kLightSlices>;

struct FrameUniforms {
    std::array<Mat4, kMaxViews> clipFromMap;
    std::array<Vec4, kMaxViews> eyePosition;
    std::array<Vec4, kMaxViews> clipFromTangent;  // A scale and an offset.
    Vec3 headRight;
    float time = 0;
    scene::LightStyles lightStyles{};
    Vec3 headPosition;
    float clearRadians = 0;
    Vec3 fogColour;
    float skyFog = 0;
    float fogClearness = 1;  // At the head, less `fogSlope` for each unit of distance.
    float fogSlope = 0;
    float fogDensity = 0;
    float lightExponent = 1;
    alignas(16) std::array<LightUniforms, kMaxLights> lights;
    LightSlices lightSlices{};
};

// One for each entity, as push constants.
struct DrawConstants {
    scene::BoneMatrix mapFromModel{1};
    Vec4 tint{1};  // As scene::tintOf makes it.
    Vec3 lightDirection;
    float ambientLight = 0;
    Vec3 lightColour;
    float directLight = 0;
    float scrollSpeed = 0;
    float waveHeight = 0;
    float depthScale = 1;
    float untextured = 0;
    uint32_t toggled = 0;
    uint32_t firstBone = 0;
    float shellThickness = 0;
    float highlight = 0;
};

struct BrushVertex {
    Vec3 position;
    Vec2 uv;
    Vec2 lightUv;
    float scrollScale = 0;            // Repeats for each texel scrolled, or 0 if the texture stays.
    std::array<uint8_t, 4> cycles{};  // The first layer and the number of frames; the same when toggled.
};

// Studio models use goldsrc::StudioVertex as it is. A draw's first instance, always even, holds these.
namespace material {
constexpr uint32_t kFlatShaded = 1 << 1;
constexpr uint32_t kChrome = 1 << 2;
constexpr uint32_t kFullBright = 1 << 3;
constexpr uint32_t kAdditive = 1 << 4;
constexpr uint32_t kLayerShift = 8;
}  // namespace material

// vignette.vert makes this many quads of its own.
constexpr uint32_t kVignetteQuads = 2 * 48;

struct QuadVertex {
    // Two values of `depthScale` for what nothing hides: in the map, and with the position in clip space.
    static constexpr float kOverEverything = 0;
    static constexpr float kOnScreen = -1;

    Vec3 position;
    float depthScale = 1;
    Vec2 uv;
    float layer = 0;
    Rgba8 tint;
};

// A face's place in the lightmap atlas, and where its samples are.
struct LightPatch {
    Vec4 corners;  // Left, top, right and bottom in clip space, with a border of one sample.
    IVec2 size;
    int firstByte = 0;
    int styleCount = 0;
    std::array<uint8_t, 4> styles{};
};

}  // namespace fl::render
