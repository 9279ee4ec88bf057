// Takes pictures of a frame as part of its own commands, for saves and dumps.
#pragma once

#include <functional>

#include "core/base/image.h"
#include "lambdavr/frontend/display/display.h"
#include "lambdavr/frontend/frames/compositor.h"

namespace fl::frontend {

// Gives a picture, once the frame's commands have finished. It may be called on any thread, so that an
// autosave costs the wearer no frame.
using Capture = std::function<Image()>;

// What `Capturer::layers` draws on. A caller who comes often keeps them.
struct Canvases {
    std::shared_ptr<gpu::Texture> game;
    std::shared_ptr<gpu::Texture> whole;
};

Capture madeOpaque(Capture capture);

struct Capturer {
    const gpu::Device& device;
    VkCommandBuffer recording;
    Target target;
    ImageFormat format;  // With the size that was drawn.

    Capture eye(uint32_t index) const;  // Opaque.
    Capture withAlpha(uint32_t index) const;

    // The layers alone, premultiplied, as the wearer sees them from `view`.
    Capture layers(Compositor& compositor, VkExtent2D size, const input::View& view, std::vector<Layer> shown,
                   Canvases& canvases) const;

    // Red over the left eye and blue over the right, to test the way to the headset without the game.
    void paintProbeColours() const;
};

}  // namespace fl::frontend
