// A picture on a rectangle in the wearer's room, shown over the eyes' own.
#pragma once

#include <array>
#include <string_view>

#include "core/base/math.h"
#include "graphics/gpu/texture.h"

namespace fl::frontend {

struct Layer {
    // In the order in which they are shown, from the back.
    enum Kind { Game, Screen, Beam, Dot, KindCount };

    Kind kind = Screen;
    Pose pose;  // Of its centre, on the stage. It faces +z.
    Vec2 metres;

    // Premultiplied, in the display's format and Use::Sampled. The Game layer has none: it shows the left
    // eye's image, in place of both eyes'.
    const gpu::Texture* picture = nullptr;
    uint64_t version = 1;  // Rises when the picture changes.

    std::string_view name() const {
        constexpr std::array<std::string_view, KindCount> kNames{"game", "screen", "beam", "dot"};
        return kNames[kind];
    }
};

inline bool replacesEyes(std::span<const Layer> layers) {
    return !layers.empty() && layers.front().kind == Layer::Game;
}

// Copies one layer of `source` over all of `destination`, which has its size. Both keep their uses.
void copyImage(VkCommandBuffer commands, VkImage source, gpu::Use sourceUse, uint32_t sourceLayer,
               VkImage destination, gpu::Use destinationUse, VkExtent2D size);

}  // namespace fl::frontend
