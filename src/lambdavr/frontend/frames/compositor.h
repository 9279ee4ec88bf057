// Draws layers over a view, as a headset's compositor does: for the window, and for dumps.
#pragma once

#include "core/input/input.h"
#include "graphics/gpu/descriptors.h"
#include "lambdavr/frontend/display/layer.h"

namespace fl::frontend {

class Compositor {
public:
    Compositor(const gpu::Device& device, VkFormat format, uint32_t framesInFlight);

    // Call once a frame, before `record`. The GPU must have finished the last frame that used `slot`.
    void begin(uint32_t slot);

    // `target` is in Use::ColourTarget. A Game layer needs a picture here.
    void record(VkCommandBuffer commands, VkImage image, VkImageView target, VkExtent2D size,
                VkAttachmentLoadOp load, const input::View& view, std::span<const Layer> layers);

private:
    gpu::Pipeline makePipeline(VkFormat format, bool opaque) const;

    const gpu::Device& device_;
    gpu::Sampler sampler_;
    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    gpu::Pipeline blended_;
    gpu::Pipeline opaque_;
    std::vector<std::vector<gpu::DescriptorSet>> sets_;  // By slot.
    uint32_t slot_ = 0;
};

}  // namespace fl::frontend
