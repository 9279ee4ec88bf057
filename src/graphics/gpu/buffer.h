// A buffer with its memory.
#pragma once

#include <cstddef>

#include "graphics/gpu/device.h"

namespace fl::gpu {

enum class Memory {
    Device,    // Filled by a transfer.
    Upload,    // Mapped and coherent. Write it in order and never read it: it may be uncached.
    Readback,  // Mapped, coherent and cached.
};

class Buffer {
public:
    Buffer() = default;
    Buffer(const Device& device, size_t bytes, VkBufferUsageFlags usage, Memory memory);
    Buffer(Buffer&& other) noexcept { *this = std::move(other); }
    Buffer& operator=(Buffer&& other) noexcept;
    ~Buffer();

    operator VkBuffer() const { return buffer_; }
    const VkBuffer* address() const { return &buffer_; }
    size_t size() const { return size_; }

    // The contents of an Upload or Readback buffer.
    template <typename Item = std::byte>
    std::span<Item> mapped() const {
        return {static_cast<Item*>(mapped_), size_ / sizeof(Item)};
    }

private:
    VmaAllocator allocator_ = nullptr;
    VmaAllocation allocation_ = nullptr;
    VkBuffer buffer_ = nullptr;
    void* mapped_ = nullptr;
    size_t size_ = 0;
};

}  // namespace fl::gpu
