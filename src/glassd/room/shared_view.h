// The headset's view as a Vulkan image that SteamVR shares. The GPU reduces it, and the camera service
// sleeps.
#pragma once

#include "glassd/room/camera.h"
#include "graphics/gpu/buffer.h"
#include "graphics/gpu/commands.h"
#include "graphics/gpu/descriptors.h"
#include "graphics/gpu/texture.h"
#include "platform/steamvr/runtime.h"

namespace fl::room {

// With the extensions that SteamVR needs for sharing, as far as the driver has them. `runtime` may be null.
std::unique_ptr<gpu::Device> makeSharingDevice(const gpu::DeviceOptions& options,
                                               const steamvr::Runtime* runtime);

// Keeps the GPU's memory from one attachment to the next.
class SharedView {
public:
    SharedView(const gpu::Device& device, const steamvr::Runtime& runtime);

    // One at a time. The camera uses the device's queue, also when it is dropped. Throws, with the cause.
    std::unique_ptr<Camera> open();

private:
    class Attachment;

    // What the GPU reads SteamVR's image through.
    struct Source {
        gpu::ImageView view;
        gpu::DescriptorSet set;
    };

    Source startReducing(const steamvr::RawOverlayView& view);
    void resize(VkExtent2D size);

    const gpu::Device& device_;
    const steamvr::Runtime& runtime_;
    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    gpu::Sampler sampler_;
    gpu::Pipeline pipeline_;
    gpu::Texture reduced_;
    gpu::Buffer pixels_;
    gpu::Commands commands_;
};

}  // namespace fl::room
