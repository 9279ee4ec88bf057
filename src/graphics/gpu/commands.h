// A command buffer with the fence that says when it can be used again.
#pragma once

#include "graphics/gpu/device.h"

namespace fl::gpu {

class Commands {
public:
    explicit Commands(const Device& device);
    Commands(const Commands&) = delete;
    Commands& operator=(const Commands&) = delete;
    ~Commands();

    // Waits for the last submission, then starts recording afresh.
    VkCommandBuffer begin();

    // The semaphore is a binary one.
    void submit(VkSemaphore signal = nullptr);

    bool finished() const;
    void wait();

private:
    const Device& device_;
    CommandPool pool_;
    Fence fence_;
    VkCommandBuffer buffer_ = nullptr;
    bool pending_ = false;
};

// Records with `record(VkCommandBuffer)`, submits and waits. For loading and dumps, not for frames.
template <typename Record>
void runNow(const Device& device, const Record& record) {
    Commands commands(device);
    record(commands.begin());
    commands.submit();
    commands.wait();
}

// Sets the viewport and scissor, which every pipeline leaves dynamic.
void setViewport(VkCommandBuffer commands, VkRect2D area);

}  // namespace fl::gpu
