// A renderer and the eyes' images, off screen, with each frame timed.
#pragma once

#include "graphics/gpu/commands.h"
#include "graphics/gpu/texture.h"
#include "graphics/gpu/timer.h"
#include "lambdavr/frontend/render/renderer.h"

namespace fl::bench {

struct Cost {
    double gameMs = 0;      // The CPU time of the game's process and the session.
    double gameWaitMs = 0;  // With the time to wake each, in which no CPU works.
    double displayMs = 0;   // Culling, recording and submitting.
    double gpuMs = 0;
    render::FrameStats stats;
    uint64_t objectsMade = 0;

    double cpuMs() const { return gameMs + displayMs; }
    double elapsedMs() const { return gameWaitMs + displayMs; }
};

class Screen {
public:
    enum class Foveation { None, ShadingRate, Inset };

    Screen(const gpu::Device& device, const render::RendererOptions& settings,
           Foveation foveation = Foveation::None);

    // Waits for the GPU. The gaze wanders from frame to frame, up to 10 degrees from straight ahead.
    Cost draw(const scene::Scene& scene, std::span<const render::Eye> eyes);
    Image leftEye() const;

    const gpu::Device& device() const { return device_; }
    render::Renderer& renderer() { return renderer_; }

private:
    const gpu::Device& device_;
    Foveation foveation_;
    render::Renderer renderer_;
    gpu::Texture target_;
    gpu::Texture insetTarget_;
    std::optional<render::Inset> inset_;  // The last frame's.
    int frames_ = 0;
    gpu::Timer timer_{device_};
    gpu::Commands commands_{device_};
};

// Both eyes of a head in the map: 110 degrees each way, and 64 mm apart.
std::array<render::Eye, 2> eyesOf(const Pose& head);

}  // namespace fl::bench
