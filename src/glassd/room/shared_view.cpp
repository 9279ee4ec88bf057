#include "glassd/room/shared_view.h"

#include <algorithm>
#include <cmath>

#include "glassd/room/picture.h"
#include "graphics/gpu/readback.h"
#include "platform/steamvr/headset_view.h"

namespace fl::room {
namespace {

using gpu::Use;

constexpr VkImageSubresourceLayers kColour{VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1};

// Calls `create` with `info` and those of the `wanted` extensions that are `offered`.
template <typename Info, typename Create>
auto extended(Info info, const std::vector<std::string>& wanted, const std::vector<VkExtensionProperties>& offered,
              const Create& create) {
    std::vector<const char*> names(info.ppEnabledExtensionNames,
                                   info.ppEnabledExtensionNames + info.enabledExtensionCount);
    for (const std::string& name : wanted) {
        const auto isOffered = [&](const VkExtensionProperties& one) { return name == one.extensionName; };
        if (std::ranges::any_of(offered, isOffered) && std::count(names.begin(), names.end(), name) == 0)
            names.push_back(name.c_str());
    }
    info.enabledExtensionCount = gpu::countOf(names);
    info.ppEnabledExtensionNames = names.data();
    return create(info);
}

class SharingProvider : public gpu::Provider {
public:
    explicit SharingProvider(const steamvr::Runtime& runtime) : runtime_(runtime) {}

    VkInstance createInstance(const VkInstanceCreateInfo& info) const override {
        return extended(info, steamvr::instanceExtensionsNeeded(runtime_),
                        gpu::enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr),
                        [this](const VkInstanceCreateInfo& more) { return Provider::createInstance(more); });
    }

    VkDevice createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo& info) const override {
        return extended(info, steamvr::deviceExtensionsNeeded(runtime_, physical),
                        gpu::enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr),
                        [&](const VkDeviceCreateInfo& more) { return Provider::createDevice(physical, more); });
    }

private:
    const steamvr::Runtime& runtime_;
};

// A blit from one of these into the result leaves the bytes as they are.
VkFormat reducedFormatOf(uint32_t format) {
    switch (format) {
        case VK_FORMAT_R8G8B8A8_SRGB:
        case VK_FORMAT_B8G8R8A8_SRGB: return VK_FORMAT_R8G8B8A8_SRGB;
        case VK_FORMAT_R8G8B8A8_UNORM:
        case VK_FORMAT_B8G8R8A8_UNORM: return VK_FORMAT_R8G8B8A8_UNORM;
        default: fail("the headset's view has the Vulkan format {}, not four bytes a pixel", format);
    }
}

VkOffset3D endOf(const gpu::Texture& texture) {
    return {static_cast<int32_t>(texture.shape().size.width), static_cast<int32_t>(texture.shape().size.height), 1};
}

// Leaves `target` as Use::CopySource.
void blit(VkCommandBuffer commands, VkImage source, VkOffset3D first, VkOffset3D end, const gpu::Texture& target) {
    const VkImageBlit region{kColour, {first, end}, kColour, {{}, endOf(target)}};
    gpu::transition(commands, target, Use::CopySource, Use::CopyDestination, gpu::Contents::Discard);
    vkCmdBlitImage(commands, source, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target,
                   VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &region, VK_FILTER_LINEAR);
    gpu::transition(commands, target, Use::CopyDestination, Use::CopySource);
}

// Of enough pixels that no two of a camera's frames share it.
uint64_t fingerprintOf(std::span<const uint32_t> pixels) {
    constexpr size_t kStride = 61;
    uint64_t hash = 0;
    for (size_t index = 0; index < pixels.size(); index += kStride) hash = hash * 1'000'003 + pixels[index];
    return hash;
}

}  // namespace

std::unique_ptr<gpu::Device> makeSharingDevice(const gpu::DeviceOptions& options, const steamvr::Runtime* runtime) {
    return runtime != nullptr ? std::make_unique<gpu::Device>(options, SharingProvider(*runtime)) : std::make_unique<gpu::Device>(options);
}

class SharedView::Attachment : public Camera {
public:
    explicit Attachment(SharedView& owner)
        : owner_(owner),
          view_(owner.runtime_, {owner.device_.instance(), VkDevice{owner.device_}, owner.device_.physical(),
                                 owner.device_.queue(), owner.device_.queueFamily()}) {}
    Attachment(const Attachment&) = delete;
    Attachment& operator=(const Attachment&) = delete;
    ~Attachment() override {
        if (acquiredAt_) owner_.device_.waitIdle();
    }

    std::string method() const override { return "image"; }
    bool busy() const override { return acquiredAt_.has_value(); }

    std::optional<double> take(double now, Image* picture) override {
        if (acquiredAt_) return owner_.commands_.finished() ? collect(picture) : std::nullopt;
        if (picture == nullptr) return std::nullopt;
        if (const steamvr::RawOverlayView& view = view_.acquire(); view.image != nullptr) {
            owner_.startReducing(view);
            acquiredAt_ = now;
        }
        return std::nullopt;
    }

private:
    // The view has no time on it, and an old one under today's pose would put the panels into the room. So it
    // counts as fresh only if it differs from the one before.
    std::optional<double> collect(Image* picture) {
        const std::optional<double> acquiredAt = std::exchange(acquiredAt_, std::nullopt);
        const std::span<const uint32_t> pixels = owner_.pixels_.mapped<const uint32_t>();
        const std::optional<uint64_t> before = std::exchange(fingerprint_, fingerprintOf(pixels));
        if (!before || before == fingerprint_) return std::nullopt;
        if (picture != nullptr) {
            const VkOffset3D size = endOf(owner_.reduced_);
            if (picture->width != size.x || picture->height != size.y) *picture = Image(size.x, size.y);
            copyOpaque(pixels, *picture);
        }
        return acquiredAt;
    }

    SharedView& owner_;
    steamvr::HeadsetView view_;
    std::optional<double> acquiredAt_;  // While the GPU reduces it.
    std::optional<uint64_t> fingerprint_;
};

std::unique_ptr<Camera> SharedView::open() {
    return std::make_unique<Attachment>(*this);
}

// Two filtered blits take the same 4 by 2 pixels of each block as reduce() does.
void SharedView::startReducing(const steamvr::RawOverlayView& view) {
    const steamvr::RawVulkanImage& shared = *view.image;
    const auto texelAt = [&](steamvr::RawVector2 place) {
        return IVec2(glm::round(Vec2(confine(place.x, 0.0f, 1.0f), confine(place.y, 0.0f, 1.0f)) *
                                Vec2(shared.width, shared.height)));
    };
    const IVec2 first = texelAt(view.bounds.first);
    const IVec2 end = texelAt(view.bounds.last);
    const glm::uvec2 size(glm::abs(end - first));
    if (std::min(size.x, size.y) < kSmallestSide || std::max(size.x, size.y) > kLargestSide || shared.samples > 1) {
        fail("the headset's view is {}x{} with {} samples; a side must be from {} to {}, with one", size.x, size.y,
             shared.samples, kSmallestSide, kLargestSide);
    }
    prepare(reducedFormatOf(shared.format), {size.x / 4, size.y / 4});

    auto* const image = static_cast<VkImage>(shared.image);
    VkCommandBuffer commands = commands_.begin();
    gpu::transition(commands, image, Use::Sampled, Use::CopySource);
    blit(commands, image, {first.x, first.y, 0}, {end.x, end.y, 1}, wide_);
    gpu::transition(commands, image, Use::CopySource, Use::Sampled);
    blit(commands, wide_, {}, endOf(wide_), reduced_);
    const VkBufferImageCopy copy{.imageSubresource = kColour, .imageExtent = {size.x / 4, size.y / 4, 1}};
    vkCmdCopyImageToBuffer(commands, reduced_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels_, 1, &copy);
    gpu::finishTransfers(commands, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
    commands_.submit();
}

void SharedView::prepare(VkFormat format, VkExtent2D size) {
    const gpu::TextureShape& old = reduced_.shape();
    if (old.format == format && old.size.width == size.width && old.size.height == size.height) return;
    constexpr VkImageUsageFlags kUsage =
        VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_SAMPLED_BIT;
    pixels_ = {device_, sizeof(Rgba8) * size.width * size.height, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
               gpu::Memory::Readback};
    wide_ = {device_, {format, {2 * size.width, size.height}, kUsage}};
    reduced_ = {device_, {format, size, kUsage}};
}

}  // namespace fl::room
