// An image in a linear dmabuf, which we draw into and another process shows.
#pragma once

#include "core/base/files.h"
#include "graphics/gpu/texture.h"

namespace fl::gpu {

// For DeviceOptions::deviceExtensions.
std::vector<const char*> dmabufExtensions();

// Throws, with the cause, unless the device can make a SharedImage.
void requireDmabufs(const Device& device, VkFormat format);

class SharedImage {
public:
    struct Plane {
        Descriptor dmabuf;
        uint32_t offset = 0;
        uint32_t rowBytes = 0;
    };

    SharedImage(const Device& device, VkFormat format, VkExtent2D size);

    operator VkImage() const { return image_; }
    VkImageView view() const { return view_; }

    Plane exportPlane() const;

    // Between the two the image is ours, as Use::ColourTarget and with the contents that it had.
    void acquire(VkCommandBuffer commands);
    void release(VkCommandBuffer commands) const;

private:
    const Device& device_;
    Owned<VkDeviceMemory, vkFreeMemory> memory_;
    Owned<VkImage, vkDestroyImage> image_;
    ImageView view_;
    bool used_ = false;
};

}  // namespace fl::gpu
