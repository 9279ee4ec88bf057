#include "lambdavr/frontend/render/props/camera.h"

#include <algorithm>

namespace fl::test {

Eyes frameEyes(Vec3 head, Vec3 viewAngles) {
    const Quat orientation = render::eyeOrientation(viewAngles);
    const Vec3 toRight = orientation * Vec3(0.0345f * 40, 0, 0);
    return {{{{orientation, head - toRight}, {-1.028f, 0.885f, 0.864f, -1.048f}},
             {{orientation, head + toRight}, {-0.877f, 1.033f, 0.866f, -1.042f}}}};
}

Camera::Camera(const render::RendererOptions& options)
    : options_(options),
      renderer_(device_, options),
      target_(device_, {.format = options.viewFormat,
                        .size = options.eyeSize,
                        .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                        .layers = options.views,
                        .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY}) {}

Camera::Shot Camera::shoot(const scene::Scene& scene, const Eyes& eyes, const render::HeadsetFrame& headset) {
    Shot shot;
    gpu::runNow(device_, [&](VkCommandBuffer commands) {
        gpu::transition(commands, target_, gpu::Use::None, gpu::Use::ColourTarget);
        shot.stats = renderer_.record(commands, frame_++ % options_.framesInFlight, scene,
                                      std::span(eyes).first(options_.views), target_.view(), headset);
    });
    for (uint32_t view = 0; view < options_.views; ++view) {
        Image picture = gpu::download(device_, target_, headset.size.value_or(options_.eyeSize),
                                      gpu::Use::ColourTarget, view);
        for (Rgba8& pixel : picture.pixels) pixel.a = 255;
        shot.pictures.push_back(std::move(picture));
    }
    return shot;
}

Camera::Shot Camera::shootWithInset(const scene::Scene& scene, const Eyes& eyes, const render::Inset& inset) {
    const gpu::Texture sharp(device_, target_.shape());
    gpu::runNow(device_, [&](VkCommandBuffer commands) {
        gpu::transition(commands, sharp, gpu::Use::None, gpu::Use::ColourTarget);
    });
    Shot shot =
        shoot(scene, eyes, {.size = inset.surroundSize(), .inset = inset, .insetTarget = sharp.view()});
    for (uint32_t view = 0; view < options_.views; ++view) {
        shot.pictures[view] =
            render::composeInset(inset, view, shot.pictures[view],
                                 gpu::download(device_, sharp, inset.size, gpu::Use::ColourTarget, view));
    }
    return shot;
}

Image sideBySide(std::span<const Image> pictures) {
    const int width = pictures.front().width;
    Image strip(width * static_cast<int>(pictures.size()), pictures.front().height);
    for (int left = 0; const Image& picture : pictures) {
        for (int y = 0; y < strip.height; ++y) std::copy_n(&picture.at(0, y), width, &strip.at(left, y));
        left += width;
    }
    return strip;
}

}  // namespace fl::test
