// The runtime's images for one projection layer: colour, and depth if it takes that.
#pragma once

#include "lambdavr/frontend/display/display.h"
#include "platform/openxr/session.h"

namespace fl::frontend {

class EyeImages {
public:
    // `depthFormat` may be undefined.
    EyeImages(const xr::Runtime& runtime, XrSession session, const gpu::Device& device, VkExtent2D size,
              VkFormat colourFormat, VkFormat depthFormat, bool densityMaps);

    Target acquire() const;
    void release() const;

    xr::Layers::Projection projection(VkExtent2D drawn, const std::array<Fov, 2>& fovs) const {
        return {&colour_, depth_ ? &*depth_ : nullptr, drawn, fovs};
    }

private:
    xr::Swapchain colour_;
    std::optional<xr::Swapchain> depth_;
    std::vector<gpu::ImageView> colourViews_;
    std::vector<gpu::ImageView> depthViews_;
    std::vector<gpu::ImageView> densityMaps_;
};

}  // namespace fl::frontend
