// The structures that shaders read. shaders/frame.glsl and the vertex inputs are their other side.
#pragma once

#include "scene/scene.h"

namespace fl::render {

constexpr uint32_t kMaxViews = 2;

enum SetIndex : uint32_t { kFrameSet, kLightSet, kSheetSet };

struct FrameUniforms {
    std::array<Mat4, kMaxViews> clipFromMap;
    std::array<Vec4, kMaxViews> eyePosition;
    Vec3 headRight;
    float time = 0;
    scene::LightStyles lightStyles{};
};

// One for each entity, as push constants.
struct DrawConstants {
    scene::BoneMatrix mapFromModel{1};
    Vec4 tint{1};  // Premultiplied. With an alpha of 0 it adds, so one blend state serves every render mode.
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

struct QuadVertex {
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

inline Vec4 tintOf(const scene::Look& look) {
    if (look.blend == scene::Blend::Opaque) return {look.colour, 1};
    return {look.colour * look.opacity, look.blend == scene::Blend::Additive ? 0 : look.opacity};
}

}  // namespace fl::render
