// Takes pictures of scenes, off screen, through eyes like a Steam Frame's.
#pragma once

#include "graphics/gpu/transfer.h"
#include "lambdavr/frontend/render/renderer.h"

namespace fl::test {

using Eyes = std::array<render::Eye, 2>;

// 69 mm apart at 40 units a metre, with the Frame's asymmetric fields of view.
Eyes frameEyes(Vec3 head, Vec3 viewAngles = {});

class Camera {
public:
    explicit Camera(const render::RendererOptions& options);

    struct Shot {
        render::FrameStats stats;
        std::vector<Image> pictures;  // One for each view.
    };

    // Uses as many of the eyes as there are views.
    Shot shoot(const scene::Scene& scene, const Eyes& eyes, const render::HeadsetFrame& headset = {});

    // As a compositor shows it.
    Shot shootWithInset(const scene::Scene& scene, const Eyes& eyes, const render::Inset& inset);

    const gpu::Device& device() const { return device_; }
    render::Renderer& renderer() { return renderer_; }

private:
    render::RendererOptions options_;
    gpu::Device device_;
    render::Renderer renderer_;
    gpu::Texture target_;
    uint32_t frame_ = 0;
};

Image sideBySide(std::span<const Image> pictures);

}  // namespace fl::test
