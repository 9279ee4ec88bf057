#include "lambdavr/frontend/display/eye_images.h"

#include "platform/openxr/headset.h"

namespace fl::frontend {
namespace {

using Purpose = xr::Swapchain::Purpose;

std::vector<gpu::ImageView> viewsOf(const gpu::Device& device, std::span<const VkImage> images,
                                    VkFormat format) {
    std::vector<gpu::ImageView> views;
    for (VkImage image : images)
        views.push_back(gpu::makeView(device, image, format, VK_IMAGE_VIEW_TYPE_2D_ARRAY));
    return views;
}

}  // namespace

EyeImages::EyeImages(const xr::Runtime& runtime, XrSession session, const gpu::Device& device,
                     VkExtent2D size, VkFormat colourFormat, VkFormat depthFormat, bool densityMaps)
    : colour_(runtime, session, densityMaps ? Purpose::FoveatedEyes : Purpose::Eyes, colourFormat, size),
      colourViews_(viewsOf(device, colour_.images(), xr::unormOf(colourFormat))),
      densityMaps_(viewsOf(device, colour_.densityMaps(), VK_FORMAT_R8G8_UNORM)) {
    if (densityMaps) xr::foveate(runtime, session, colour_);
    if (depthFormat == VK_FORMAT_UNDEFINED) return;
    depth_.emplace(runtime, session, Purpose::EyesDepth, depthFormat, size);
    depthViews_ = viewsOf(device, depth_->images(), depthFormat);
}

Target EyeImages::acquire() const {
    const uint32_t index = colour_.acquire();
    Target target{colour_.images()[index], colourViews_[index]};
    if (depth_) target.depth = depthViews_[depth_->acquire()];
    if (!densityMaps_.empty()) target.densityMap = densityMaps_[index];
    return target;
}

void EyeImages::release() const {
    colour_.release();
    if (depth_) depth_->release();
}

}  // namespace fl::frontend
