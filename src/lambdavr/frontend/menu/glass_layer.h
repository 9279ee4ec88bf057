// The panel's glass: a map of the room made from the backdrop, and the panes drawn over it.
#pragma once

#include "graphics/glass/renderer.h"
#include "lambdavr/frontend/menu/painter.h"

namespace fl::menu {

constexpr VkExtent2D kPanelExtent{kPanelWidth, kPanelHeight};

// All of it is in the panel's own frame. Slots are the painter's.
class GlassLayer {
public:
    GlassLayer(const gpu::Device& device, size_t slots);

    void setBackdrop(VkCommandBuffer commands, size_t slot, const Backdrop& backdrop);

    // Leaves the slot's picture in Use::Sampled. It is drawn only if the plates or the backdrop have changed.
    void draw(VkCommandBuffer commands, size_t slot, const std::vector<Plate>& plates);
    VkImageView picture(size_t slot) const { return slots_[slot].texture.view(); }

private:
    struct Slot {
        gpu::Texture texture;
        glass::Canvas canvas;
        gpu::DescriptorSet backdrop;
        std::optional<std::vector<Plate>> drawn;
        bool current = false;  // Drawn over the latest backdrop.
    };

    const gpu::Device& device_;
    gpu::Sampler sampler_;
    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline wrapLevel_;
    gpu::Pipeline paintDusk_;
    gpu::Texture map_;
    gpu::ImageView mapTarget_;
    glass::Renderer renderer_;
    glass::Room room_;
    bool mapped_ = false;
    std::vector<Slot> slots_;
};

}  // namespace fl::menu
