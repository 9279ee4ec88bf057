// Turns a Scene into draws, once for both eyes: culls it, and writes what the shaders will read.
#pragma once

#include "render/asset_store.h"
#include "render/draw_list.h"

namespace fl::render {

// What does not fit in a frame is left out: of sprites, the farthest.
constexpr uint32_t kMaxBonesPerFrame = 32768;
constexpr uint32_t kMaxQuadsPerFrame = 8192;

// The memory that one frame in flight writes to.
struct FrameMemory {
    uint32_t slot = 0;
    std::span<scene::BoneMatrix> bones;
    std::span<QuadVertex> quadVertices;
    Geometry quads;
};

class FrameBuilder {
public:
    explicit FrameBuilder(bool cull) : cull_(cull) {}

    // Adds to `draws`, and counts the faces and entities.
    FrameStats build(const scene::Scene& scene, const GpuAssets& assets, const Head& head,
                     const FrameMemory& memory, DrawList& draws);

private:
    struct Frame;

    struct VisibleSprite {
        const scene::SpriteInstance* sprite;
        std::array<Vec3, 4> corners;
        Order order;
    };

    bool cull_;
    std::vector<VisibleSprite> sprites_;
};

}  // namespace fl::render
