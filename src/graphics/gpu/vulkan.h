// Vulkan through volk, with checked results and owned handles.
#pragma once

#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <volk.h>

// The allocator's handles, declared here to keep its large header private.
using VmaAllocator = struct VmaAllocator_T*;
using VmaAllocation = struct VmaAllocation_T*;

namespace fl::gpu {

// Throws an Error, "<action> failed: <result>", unless `result` is a success.
void check(VkResult result, const char* action);

template <typename Range>
uint32_t countOf(const Range& range) {
    return static_cast<uint32_t>(std::size(range));
}

// Vulkan's count-then-fill pattern.
template <typename Item, typename Query, typename... Args>
std::vector<Item> enumerate(Query query, Args... args) {
    uint32_t count = 0;
    query(args..., &count, nullptr);
    std::vector<Item> items(count);
    query(args..., &count, items.data());
    items.resize(count);
    return items;
}

// Owns an object of a VkDevice, and converts to its handle.
template <typename Handle, auto& Destroy>
class Owned {
public:
    Owned() = default;

    // Calls a vkCreate function of the usual form.
    template <typename Create, typename Info>
    Owned(VkDevice device, Create create, const Info& info, const char* action) : device_(device) {
        check(create(device, &info, nullptr, &handle_), action);
    }

    Owned(VkDevice device, Handle handle) : device_(device), handle_(handle) {}
    Owned(Owned&& other) noexcept : device_(other.device_), handle_(std::exchange(other.handle_, nullptr)) {}
    Owned& operator=(Owned&& other) noexcept {
        std::swap(device_, other.device_);
        std::swap(handle_, other.handle_);
        return *this;
    }
    ~Owned() {
        if (handle_) Destroy(device_, handle_, nullptr);
    }

    operator Handle() const { return handle_; }
    const Handle* address() const { return &handle_; }

private:
    VkDevice device_ = nullptr;
    Handle handle_ = nullptr;
};

using CommandPool = Owned<VkCommandPool, vkDestroyCommandPool>;
using DescriptorPool = Owned<VkDescriptorPool, vkDestroyDescriptorPool>;
using DescriptorSetLayout = Owned<VkDescriptorSetLayout, vkDestroyDescriptorSetLayout>;
using Fence = Owned<VkFence, vkDestroyFence>;
using ImageView = Owned<VkImageView, vkDestroyImageView>;
using Pipeline = Owned<VkPipeline, vkDestroyPipeline>;
using PipelineLayout = Owned<VkPipelineLayout, vkDestroyPipelineLayout>;
using QueryPool = Owned<VkQueryPool, vkDestroyQueryPool>;
using Sampler = Owned<VkSampler, vkDestroySampler>;
using Semaphore = Owned<VkSemaphore, vkDestroySemaphore>;

}  // namespace fl::gpu
