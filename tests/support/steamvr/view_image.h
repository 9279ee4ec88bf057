// The Vulkan side of the double's headset view: real objects on the client's own device, as SteamVR makes.
#pragma once

#include <array>
#include <cstdint>
#include <string>

#include <vulkan/vulkan_core.h>

namespace fl::test {

// VRVulkanDevice_t.
struct ClientDevice {
    VkInstance instance;
    VkDevice device;
    VkPhysicalDevice physical;
    VkQueue queue;
    uint32_t queueFamily;
};

// The double asks for this, so that a client that ignores the list is found out.
constexpr const char* kNeededDeviceExtension = "VK_KHR_push_descriptor";
bool hasNeededExtension(const ClientDevice& client);

// It lasts until the client disconnects, so the device must too.
class ClientCommands {
public:
    explicit ClientCommands(const ClientDevice& client);
    ClientCommands(const ClientCommands&) = delete;
    ClientCommands& operator=(const ClientCommands&) = delete;
    ~ClientCommands();

    const ClientDevice& client() const { return client_; }
    void makeSampled(VkImage image) const;

private:
    ClientDevice client_;
    VkCommandPool pool_ = nullptr;
    VkCommandBuffer buffer_ = nullptr;
};

// It is wider than the picture in it, and magenta there.
class ViewImage {
public:
    static constexpr uint32_t kSpareColumns = 32;

    ViewImage(const ClientCommands& commands, std::array<uint32_t, 2> size);
    ViewImage(const ViewImage&) = delete;
    ViewImage& operator=(const ViewImage&) = delete;
    ~ViewImage();

    void load(const std::string& file) const;
    void flicker(int count) const;

    // VRVulkanTextureData_t.
    struct Description {
        VkImage image;
        VkDevice device;
        VkPhysicalDevice physical;
        VkInstance instance;
        VkQueue queue;
        uint32_t queueFamily;
        uint32_t width;
        uint32_t height;
        uint32_t format;
        uint32_t samples;
    };
    const Description& description() const { return description_; }

private:
    uint32_t* row(uint32_t y) const;

    ClientDevice client_;
    Description description_;
    VkDeviceMemory memory_ = nullptr;
    void* mapped_ = nullptr;
    VkSubresourceLayout layout_{};
};

}  // namespace fl::test
