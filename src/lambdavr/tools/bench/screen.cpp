#include "lambdavr/tools/bench/screen.h"

#include <cmath>

#include "graphics/gpu/transfer.h"
#include "lambdavr/link/scene/rig.h"
#include "lambdavr/tools/bench/stopwatch.h"

namespace fl::bench {
namespace {

gpu::Texture makeTarget(const gpu::Device& device, VkFormat format, VkExtent2D size) {
    return {device,
            {.format = format,
             .size = size,
             .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
             .layers = 2,
             .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY}};
}

Vec3 gazeIn(int frame) {
    const float phase = static_cast<float>(frame) / 20;
    const float reach = std::tan(glm::radians(10.0f)) * std::sin(phase);
    return {reach * std::cos(phase / 7), reach * std::sin(phase / 7), -1};
}

}  // namespace

Screen::Screen(const gpu::Device& device, const render::RendererOptions& settings, Foveation foveation)
    : device_(device),
      foveation_(foveation),
      renderer_(device, settings),
      target_(makeTarget(device, settings.viewFormat, settings.eyeSize)) {
    if (foveation == Foveation::Inset)
        insetTarget_ = makeTarget(device, settings.viewFormat, render::roomForInset(settings.eyeSize));
}

Cost Screen::draw(const scene::Scene& scene, std::span<const render::Eye> eyes) {
    constexpr gpu::Use kTarget = gpu::Use::ColourTarget;
    const Vec3 gaze = gazeIn(frames_++);
    Cost cost;
    cost.displayMs = millisecondsOf([&] {
        VkCommandBuffer recording = commands_.begin();
        timer_.start(recording);
        gpu::transition(recording, target_, kTarget, kTarget, gpu::Contents::Discard);
        render::HeadsetFrame frame;
        if (foveation_ == Foveation::ShadingRate) frame.coarseAround = gaze;
        if (foveation_ == Foveation::Inset) {
            gpu::transition(recording, insetTarget_, kTarget, kTarget, gpu::Contents::Discard);
            inset_ = render::placeInset(target_.shape().size, eyes, gaze, scene.hud);
            frame = {.size = inset_->surroundSize(), .inset = inset_, .insetTarget = insetTarget_.view()};
        }
        cost.stats = renderer_.record(recording, 0, scene, eyes, target_.view(), frame);
        timer_.stop(recording);
        commands_.submit();
    });
    commands_.wait();
    cost.gpuMs = timer_.milliseconds().value_or(0);
    return cost;
}

Image Screen::leftEye() const {
    const auto read = [&](const gpu::Texture& image, VkExtent2D size) {
        return gpu::download(device_, image, size, gpu::Use::ColourTarget);
    };
    if (inset_)
        return render::composeInset(*inset_, 0, read(target_, inset_->surroundSize()),
                                    read(insetTarget_, inset_->size));
    Image picture = read(target_, target_.shape().size);
    for (Rgba8& pixel : picture.pixels) pixel.a = 255;
    return picture;
}

std::array<render::Eye, 2> eyesOf(const Pose& head) {
    const float half = glm::radians(55.0f);
    const Fov fov{-half, half, half, -half};
    const Vec3 toRight(0.032f * scene::kUnitsPerMetre, 0, 0);
    return {{{head * Pose{.position = -toRight}, fov}, {head * Pose{.position = toRight}, fov}}};
}

}  // namespace fl::bench
