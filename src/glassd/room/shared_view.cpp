#include "glassd/room/shared_view.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "glassd/room/picture.h"
#include "graphics/gpu/passes.h"
#include "graphics/gpu/pipeline.h"
#include "graphics/gpu/readback.h"
#include "platform/steamvr/headset_view.h"

namespace fl::room {
namespace {

using gpu::Use;

constexpr uint32_t kWholeVertex[] =
#include "whole.vert.inc"
    ;
constexpr uint32_t kReduceFragment[] =
#include "reduce.frag.inc"
    ;

constexpr VkFormat kReducedFormat = VK_FORMAT_R8G8B8A8_UNORM;

struct Constants {
    IVec2 first;
    IVec2 direction;
    VkBool32 decoded;
};

// Calls `create` with `info` and those of the `wanted` extensions that are `offered`.
template <typename Info, typename Create>
auto extended(Info info, const std::vector<std::string>& wanted,
              const std::vector<VkExtensionProperties>& offered, const Create& create) {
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
        return extended(
            info, steamvr::instanceExtensionsNeeded(runtime_),
            gpu::enumerate<VkExtensionProperties>(vkEnumerateInstanceExtensionProperties, nullptr),
            [this](const VkInstanceCreateInfo& more) { return Provider::createInstance(more); });
    }

    VkDevice createDevice(VkPhysicalDevice physical, const VkDeviceCreateInfo& info) const override {
        return extended(
            info, steamvr::deviceExtensionsNeeded(runtime_, physical),
            gpu::enumerate<VkExtensionProperties>(vkEnumerateDeviceExtensionProperties, physical, nullptr),
            [&](const VkDeviceCreateInfo& more) { return Provider::createDevice(physical, more); });
    }

private:
    const steamvr::Runtime& runtime_;
};

// Whether sampling it gives linear light.
bool isDecoded(VkFormat format) {
    if (format == VK_FORMAT_R8G8B8A8_SRGB || format == VK_FORMAT_B8G8R8A8_SRGB) return true;
    if (format == VK_FORMAT_R8G8B8A8_UNORM || format == VK_FORMAT_B8G8R8A8_UNORM) return false;
    fail("the headset's view has the Vulkan format {}, not four bytes a pixel", static_cast<int>(format));
}

// Of enough pixels that no two of a camera's frames share it.
uint64_t fingerprintOf(std::span<const uint32_t> pixels) {
    constexpr size_t kStride = 61;
    uint64_t hash = 0;
    for (size_t index = 0; index < pixels.size(); index += kStride) hash = hash * 1'000'003 + pixels[index];
    return hash;
}

}  // namespace

std::unique_ptr<gpu::Device> makeSharingDevice(const gpu::DeviceOptions& options,
                                               const steamvr::Runtime* runtime) {
    return runtime != nullptr ? std::make_unique<gpu::Device>(options, SharingProvider(*runtime))
                              : std::make_unique<gpu::Device>(options);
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
            source_ = owner_.startReducing(view);
            acquiredAt_ = now;
        }
        return std::nullopt;
    }

private:
    // The view has no time on it, and an old one under today's pose would put the panels into the room. So it
    // counts as fresh only if it differs from the one before.
    std::optional<double> collect(Image* picture) {
        const std::optional<double> acquiredAt = std::exchange(acquiredAt_, std::nullopt);
        source_ = {};
        const std::span<const uint32_t> pixels = owner_.pixels_.mapped<const uint32_t>();
        const std::optional<uint64_t> before = std::exchange(fingerprint_, fingerprintOf(pixels));
        if (!before || before == fingerprint_) return std::nullopt;
        if (picture != nullptr) {
            const IVec2 size(owner_.reduced_.shape().size.width, owner_.reduced_.shape().size.height);
            if (picture->width != size.x || picture->height != size.y) *picture = Image(size.x, size.y);
            std::memcpy(static_cast<void*>(picture->pixels.data()), pixels.data(), pixels.size_bytes());
        }
        return acquiredAt;
    }

    SharedView& owner_;
    steamvr::HeadsetView view_;
    Source source_;
    std::optional<double> acquiredAt_;  // While the GPU reduces it.
    std::optional<uint64_t> fingerprint_;
};

SharedView::SharedView(const gpu::Device& device, const steamvr::Runtime& runtime)
    : device_(device),
      runtime_(runtime),
      setLayout_(device, {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER}),
      layout_(gpu::makePipelineLayout(device, {setLayout_}, sizeof(Constants))),
      sampler_(gpu::makeSampler(device,
                                {.filter = VK_FILTER_NEAREST, .mipFilter = VK_SAMPLER_MIPMAP_MODE_NEAREST})),
      pipeline_(gpu::makePipeline(device, {.layout = layout_,
                                           .vertexShader = kWholeVertex,
                                           .fragmentShader = kReduceFragment,
                                           .colourFormat = kReducedFormat})),
      commands_(device) {}

std::unique_ptr<Camera> SharedView::open() {
    return std::make_unique<Attachment>(*this);
}

// The image is SteamVR's, and is left in the layout for sampling that it comes in.
SharedView::Source SharedView::startReducing(const steamvr::RawOverlayView& view) {
    const steamvr::RawVulkanImage& shared = *view.image;
    const auto texelAt = [&](steamvr::RawVector2 place) {
        return IVec2(glm::round(Vec2(confine(place.x, 0.0f, 1.0f), confine(place.y, 0.0f, 1.0f)) *
                                Vec2(shared.width, shared.height)));
    };
    const IVec2 first = texelAt(view.bounds.first);
    const IVec2 end = texelAt(view.bounds.last);
    const glm::uvec2 size(glm::abs(end - first));
    if (std::min(size.x, size.y) < kSmallestSide || std::max(size.x, size.y) > kLargestSide ||
        shared.samples > 1) {
        fail("the headset's view is {}x{} with {} samples; a side must be from {} to {}, with one", size.x,
             size.y, shared.samples, kSmallestSide, kLargestSide);
    }
    const VkExtent2D reduced{size.x / 4, size.y / 4};
    const auto format = static_cast<VkFormat>(shared.format);
    const IVec2 direction = glm::sign(end - first);
    const Constants constants{first + glm::min(direction, 0), direction, isDecoded(format)};
    resize(reduced);
    Source source{gpu::makeView(device_, static_cast<VkImage>(shared.image), format, VK_IMAGE_VIEW_TYPE_2D,
                                {.mips = 1, .layers = 1})};
    source.set = {device_, setLayout_, {{source.view, sampler_}}};

    VkCommandBuffer commands = commands_.begin();
    gpu::transition(commands, reduced_, Use::CopySource, Use::ColourTarget, gpu::Contents::Discard);
    gpu::beginColourPass(commands, reduced_.view(), {{}, reduced}, VK_ATTACHMENT_LOAD_OP_DONT_CARE);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
    source.set.bind(commands, layout_, 0);
    gpu::pushConstants(commands, layout_, constants);
    gpu::setViewport(commands, {{}, reduced});
    vkCmdDraw(commands, 3, 1, 0, 0);
    vkCmdEndRendering(commands);

    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {reduced.width, reduced.height, 1}};
    gpu::transition(commands, reduced_, Use::ColourTarget, Use::CopySource);
    vkCmdCopyImageToBuffer(commands, reduced_, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, pixels_, 1, &copy);
    gpu::finishTransfers(commands, VK_PIPELINE_STAGE_2_HOST_BIT, VK_ACCESS_2_HOST_READ_BIT);
    commands_.submit();
    return source;
}

void SharedView::resize(VkExtent2D size) {
    if (reduced_.shape().size.width == size.width && reduced_.shape().size.height == size.height) return;
    pixels_ = {device_, sizeof(Rgba8) * size.width * size.height, VK_BUFFER_USAGE_TRANSFER_DST_BIT,
               gpu::Memory::Readback};
    reduced_ = {
        device_,
        {kReducedFormat, size, VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}};
}

}  // namespace fl::room
