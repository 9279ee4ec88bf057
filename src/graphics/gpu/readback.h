// Brings a picture back from the GPU as part of a frame's own commands.
#pragma once

#include "core/base/image.h"
#include "graphics/gpu/buffer.h"
#include "graphics/gpu/texture.h"

namespace fl::gpu {

class Readback {
public:
    // Records a copy of one layer of an image with four bytes a texel. The image stays in `use`.
    Readback(const Device& device, VkCommandBuffer commands, VkImage image, VkExtent2D size, Use use,
             uint32_t layer = 0);

    // The bytes as they are stored. Call it once the commands have finished.
    Image image() const;

private:
    VkExtent2D size_;
    Buffer buffer_;
};

// Makes what copies have written visible to later accesses.
void finishTransfers(VkCommandBuffer commands, VkPipelineStageFlags2 stages, VkAccessFlags2 access);

}  // namespace fl::gpu
