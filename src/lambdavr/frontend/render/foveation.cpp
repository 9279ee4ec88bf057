#include "lambdavr/frontend/render/foveation.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "lambdavr/frontend/render/head.h"

namespace fl::render {
namespace {

// The zones are this much wider than promised, so a gaze that trembles by less renews nothing.
constexpr float kSlackRadians = kPi / 180;

struct Columns {
    int first = 0;
    int end = 0;
};

// One cone round the gaze, as it falls on the tiles.
class Zone {
public:
    Zone(const Fovea& fovea, Vec2 tiles, float degrees) : gaze_(fovea.gaze) {
        const Vec4 flat = clipFromTangent(fovea.fov);
        tilesPerTangent_ = Vec2(flat) * tiles / 2.0f;
        axis_ = (Vec2(flat.z, flat.w) + 1.0f) * tiles / 2.0f;
        const float halfTileRadians = 0.5f / std::abs(tilesPerTangent_.y);
        cosine_ = std::cos(glm::radians(degrees) + kSlackRadians + halfTileRadians);
    }

    // A row is an arc of a great circle, along which the cosine to the gaze is itself a cosine.
    Columns columnsIn(int row, int width) const {
        const float y = (static_cast<float>(row) + 0.5f - axis_.y) / tilesPerTangent_.y;
        const float reach = std::sqrt(1 + y * y);
        const Vec2 nearest(gaze_.x, (gaze_.y * y - gaze_.z) / reach);
        if (glm::length(nearest) <= cosine_) return {};
        const float middle = std::atan2(nearest.x, nearest.y);
        const float half = std::acos(cosine_ / glm::length(nearest));
        const auto columnAt = [&](float radians) {
            const float x = std::tan(std::clamp(radians, -1.57f, 1.57f)) * reach;
            return std::clamp(x * tilesPerTangent_.x + axis_.x, 0.0f, static_cast<float>(width));
        };
        return {static_cast<int>(columnAt(middle - half)),
                static_cast<int>(std::ceil(columnAt(middle + half)))};
    }

private:
    Vec3 gaze_;
    Vec2 tilesPerTangent_;
    Vec2 axis_;
    float cosine_;
};

VkExtent2D finestTileOf(const gpu::Device& device) {
    VkPhysicalDeviceFragmentShadingRatePropertiesKHR rates{
        .sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FRAGMENT_SHADING_RATE_PROPERTIES_KHR};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &rates};
    vkGetPhysicalDeviceProperties2(device.physical(), &properties);
    return rates.minFragmentShadingRateAttachmentTexelSize;
}

bool isNear(const Fovea& one, const Fovea& other) {
    const auto sidesOf = [](const Fov& fov) { return Vec4(fov.left, fov.right, fov.up, fov.down); };
    return glm::distance(one.gaze, other.gaze) + glm::distance(sidesOf(one.fov), sidesOf(other.fov)) <
           kSlackRadians;
}

}  // namespace

void fillRates(std::span<const Fovea> foveas, IVec2 eyeSize, IVec2 tile, std::span<Rate> rates) {
    const IVec2 size = (eyeSize + tile - 1) / tile;
    FL_ASSERT(std::ssize(rates) == size.x * size.y);
    std::ranges::fill(rates, Rate::FourByFour);
    for (const auto& [degrees, rate] :
         {std::pair(kTwoByTwoDegrees, Rate::TwoByTwo), {kFullRateDegrees, Rate::Full}}) {
        for (const Fovea& fovea : foveas) {
            const Zone zone(fovea, Vec2(eyeSize) / Vec2(tile), degrees);
            for (int row = 0; row < size.y; ++row) {
                const auto [first, end] = zone.columnsIn(row, size.x);
                std::fill_n(rates.begin() + row * size.x + first, end - first, rate);
            }
        }
    }
}

ShadingRates::ShadingRates(const gpu::Device& device, VkExtent2D eyeSize, uint32_t framesInFlight)
    : tile_(finestTileOf(device)),
      image_(device, {.format = VK_FORMAT_R8_UINT,
                      .size = {(eyeSize.width + tile_.width - 1) / tile_.width,
                               (eyeSize.height + tile_.height - 1) / tile_.height},
                      .usage = VK_IMAGE_USAGE_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR |
                               VK_IMAGE_USAGE_TRANSFER_DST_BIT}),
      attachment_{.sType = VK_STRUCTURE_TYPE_RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_INFO_KHR,
                  .imageView = image_.view(),
                  .imageLayout = VK_IMAGE_LAYOUT_FRAGMENT_SHADING_RATE_ATTACHMENT_OPTIMAL_KHR,
                  .shadingRateAttachmentTexelSize = tile_} {
    const VkExtent2D size = image_.shape().size;
    for (uint32_t slot = 0; slot < framesInFlight; ++slot) {
        staging_.emplace_back(device, size.width * size.height, VK_BUFFER_USAGE_TRANSFER_SRC_BIT,
                              gpu::Memory::Upload);
    }
}

const VkRenderingFragmentShadingRateAttachmentInfoKHR& ShadingRates::follow(VkCommandBuffer commands,
                                                                            uint32_t slot, VkExtent2D drawn,
                                                                            std::span<const Eye> eyes,
                                                                            Vec3 gaze) {
    const Vec3 gazeInMap = Head(eyes).orientation() * glm::normalize(gaze);
    std::array<Fovea, 2> foveas{};
    for (size_t view = 0; view < eyes.size(); ++view)
        foveas[view] = {eyes[view].fov, glm::conjugate(eyes[view].pose.orientation) * gazeInMap};
    const IVec2 size(drawn.width, drawn.height);
    if (size == shownSize_ && std::ranges::equal(foveas, shown_, isNear)) return attachment_;

    shown_ = foveas;
    shownSize_ = size;
    const IVec2 tile(tile_.width, tile_.height);
    const glm::uvec2 tiles = (size + tile - 1) / tile;
    fillRates(std::span(foveas).first(eyes.size()), size, tile,
              staging_[slot].mapped<Rate>().first(tiles.x * tiles.y));
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {tiles.x, tiles.y, 1}};
    gpu::transition(commands, image_, gpu::Use::ShadingRate, gpu::Use::CopyDestination,
                    gpu::Contents::Discard);
    vkCmdCopyBufferToImage(commands, staging_[slot], image_, VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, 1, &copy);
    gpu::transition(commands, image_, gpu::Use::CopyDestination, gpu::Use::ShadingRate);
    return attachment_;
}

}  // namespace fl::render
