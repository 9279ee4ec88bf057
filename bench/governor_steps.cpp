// Submits one frame of `range` at each of the governor's steps, with a Steam Frame's images, and prints each
// pass's name. scripts/adreno runs it on Turnip, and reads the driver's trace of those passes.
#include "core/base/error.h"
#include "core/base/log.h"
#include "graphics/gpu/commands.h"
#include "graphics/gpu/texture.h"
#include "lambdavr/frontend/display/quality.h"
#include "lambdavr/frontend/render/props/camera.h"
#include "lambdavr/frontend/render/props/still_level.h"

namespace {

using namespace fl;

constexpr VkExtent2D kEyeSize{2160, 2160};

// As a runtime makes them when it is given a format list.
class EyeImages {
public:
    EyeImages(const gpu::Device& device, VkExtent2D size)
        : colour_(device, {.format = VK_FORMAT_R8G8B8A8_SRGB,
                           .size = size,
                           .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT |
                                    VK_IMAGE_USAGE_SAMPLED_BIT,
                           .layers = 2,
                           .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                           .otherFormat = VK_FORMAT_R8G8B8A8_UNORM}),
          view_(gpu::makeView(device, colour_, VK_FORMAT_R8G8B8A8_UNORM, VK_IMAGE_VIEW_TYPE_2D_ARRAY)),
          depth_(device, {.format = VK_FORMAT_D32_SFLOAT,
                          .size = size,
                          .usage = VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT,
                          .layers = 2,
                          .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY}) {}

    VkImageView colour() const { return view_; }
    VkImageView depth() const { return depth_.view(); }

private:
    gpu::Texture colour_;
    gpu::ImageView view_;
    gpu::Texture depth_;
};

std::vector<frontend::Quality> steps() {
    const frontend::QualityChoices choices = frontend::choicesFor({.samples = 4}, {7, true, true});
    std::vector<frontend::Quality> all;
    for (const int samples : choices.samples) {
        for (const bool inset : choices.insets) {
            for (const float scale : choices.scales) all.push_back({inset, scale, samples});
        }
    }
    return all;
}

void submitAll(const Path& data) {
    const gpu::Device device({.foveation = gpu::Foveation::ShadingRate});
    const EyeImages whole(device, kEyeSize);
    const EyeImages inset(device, render::roomForInset(kEyeSize));
    render::Renderer renderer(device, {.eyeSize = kEyeSize, .samples = render::sampleCountsOf(device)});
    renderer.hide({{{{-2, -2}, {-2, -1}, {-1, -2}}, {{2, -2}, {2, -1}, {1, -2}}}});

    test::StillLevel level(data, data, "range", "range");
    scene::Scene scene = *level.sceneFrom(level.start());
    scene.clearDegrees = 40;
    const test::Eyes eyes = test::frameEyes(level.start());
    const Vec3 gaze(0, 0, -1);

    for (const frontend::Quality& quality : steps()) {
        render::HeadsetFrame frame{.size = render::shrunk(kEyeSize, quality.scale),
                                   .samples = static_cast<VkSampleCountFlagBits>(quality.samples),
                                   .depth = whole.depth(),
                                   .insetTarget = inset.colour(),
                                   .insetDepth = inset.depth()};
        if (quality.inset) {
            frame.inset = render::placeInset(*frame.size, eyes, gaze, {});
            frame.size = frame.inset->surroundSize();
        } else {
            frame.coarseAround = gaze;
        }
        gpu::runNow(device, [&](VkCommandBuffer commands) {
            renderer.record(commands, 0, scene, eyes, whole.colour(), frame);
        });
        for (int pass = quality.inset ? 2 : 1; pass > 0; --pass) logInfo("{}", describe(quality));
    }
}

}  // namespace

int main(int argc, char** argv) {
    try {
        if (argc != 2) fail("usage: governor_steps FOLDER_THAT_HOLDS_RANGE");
        submitAll(argv[1]);
        return 0;
    } catch (const std::exception& error) {
        logError("{}", error.what());
        return 1;
    }
}
