#include "graphics/gpu/buffer.h"

#include <algorithm>

#include <vk_mem_alloc.h>

namespace fl::gpu {

Buffer::Buffer(const Device& device, size_t bytes, VkBufferUsageFlags usage, Memory memory)
    : allocator_(device.allocator()), size_(bytes) {
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = std::max<size_t>(bytes, 1),  // Vulkan has no empty buffers.
                                  .usage = usage};
    VmaAllocationCreateInfo request{.usage = VMA_MEMORY_USAGE_AUTO};
    if (memory != Memory::Device) {
        request.flags = VMA_ALLOCATION_CREATE_MAPPED_BIT |
                        (memory == Memory::Upload ? VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT
                                                  : VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT);
        request.requiredFlags = VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    }
    VmaAllocationInfo granted;
    check(vmaCreateBuffer(allocator_, &info, &request, &buffer_, &allocation_, &granted),
          "creating a buffer");
    mapped_ = granted.pMappedData;
    device.countObject();
}

Buffer& Buffer::operator=(Buffer&& other) noexcept {
    std::swap(allocator_, other.allocator_);
    std::swap(allocation_, other.allocation_);
    std::swap(buffer_, other.buffer_);
    std::swap(mapped_, other.mapped_);
    std::swap(size_, other.size_);
    return *this;
}

Buffer::~Buffer() {
    if (buffer_ != nullptr) vmaDestroyBuffer(allocator_, buffer_, allocation_);
}

}  // namespace fl::gpu
