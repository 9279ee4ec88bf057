// Turns a Scene into draws, once for both eyes: culls it, and writes what the shaders will read.
#pragma once

#include "lambdavr/frontend/render/quad_builder.h"

namespace fl::render {

// Models that do not fit in a frame are left out.
constexpr uint32_t kMaxBonesPerFrame = 32768;

// The memory that one frame in flight writes to.
struct FrameMemory {
    uint32_t slot = 0;
    std::span<scene::BoneMatrix> bones;
    QuadMemory quads;
};

class FrameBuilder {
public:
    explicit FrameBuilder(bool cull) : cull_(cull) {}

    // Adds to `draws`, and counts the faces and entities.
    FrameStats build(const scene::Scene& scene, const GpuAssets& assets, const Head& head,
                     const HandMotion& hands, bool crisp, const FrameMemory& memory, DrawList& draws);

    // The nearest dynamic lights that the last frame could show, at most kMaxLights.
    std::span<const scene::PointLight> lights() const { return lights_; }

private:
    struct Frame;

    bool cull_;
    std::vector<VisibleSprite> sprites_;
    std::vector<scene::PointLight> lights_;
};

}  // namespace fl::render
