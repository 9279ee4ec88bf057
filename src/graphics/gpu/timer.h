// Measures the GPU time of recorded commands.
#pragma once

#include <optional>

#include "graphics/gpu/device.h"

namespace fl::gpu {

class Timer {
public:
    explicit Timer(const Device& device);

    // Both outside any render pass.
    void start(VkCommandBuffer commands);
    void stop(VkCommandBuffer commands) const;

    // Call once the commands have finished. Empty before the first start(), and on a GPU without timestamps.
    std::optional<double> milliseconds() const;

private:
    const Device& device_;
    QueryPool queries_;
    bool started_ = false;
};

}  // namespace fl::gpu
