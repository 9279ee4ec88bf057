// Both eyes into a texture, from a synthetic head, at a fixed step. Unless it is paced, as fast as the GPU
// goes.
#include <chrono>
#include <thread>

#include "graphics/gpu/texture.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/frontend/display/display.h"

namespace fl::frontend {
namespace {

constexpr uint32_t kFrameEyeSize = 2160;
constexpr double kStepSeconds = 1.0 / 90;

gpu::Texture makeEyes(const gpu::Device& device, VkExtent2D size) {
    return {device,
            {.format = VK_FORMAT_R8G8B8A8_UNORM,
             .size = size,
             .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
             .layers = 2,
             .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY}};
}

Target targetIn(VkCommandBuffer recording, const gpu::Texture& eyes) {
    gpu::transition(recording, eyes, gpu::Use::ColourTarget, gpu::Use::ColourTarget, gpu::Contents::Discard);
    return {eyes, eyes.view()};
}

class OffscreenDisplay : public Display {
public:
    explicit OffscreenDisplay(const Diagnostics& diagnostics)
        : wearer_(syntheticWearer(diagnostics)),
          gaze_(syntheticGaze(diagnostics)),
          periodSeconds_(diagnostics.paceHz ? 1 / *diagnostics.paceHz : 0),
          device_({.application = "lambdavr",
                   .foveation = diagnostics.paceHz ? gpu::Foveation::ShadingRate : gpu::Foveation::None}),
          eyes_(makeEyes(device_, {diagnostics.eyeSize.value_or(kFrameEyeSize),
                                   diagnostics.eyeSize.value_or(kFrameEyeSize)})),
          inset_(makeEyes(device_, render::roomForInset(eyes_.shape().size))) {}

    const gpu::Device& device() const override { return device_; }
    ImageFormat format() const override { return {eyes_.shape().size, eyes_.shape().format}; }
    bool hasDeadline() const override { return periodSeconds_ > 0; }

    std::optional<DisplayFrame> beginFrame() override {
        if (hasDeadline()) {
            const std::chrono::nanoseconds period(std::llround(periodSeconds_ * 1e9));
            std::this_thread::sleep_for(period -
                                        std::chrono::steady_clock::now().time_since_epoch() % period);
        }
        return DisplayFrame{.seconds = hasDeadline() ? periodSeconds_ : kStepSeconds,
                            .periodSeconds = periodSeconds_,
                            .input = wearer_,
                            .views = eyesOf(wearer_.head),
                            .gaze = gaze_};
    }

    Target acquire(VkCommandBuffer recording) override { return targetIn(recording, eyes_); }
    Target acquireInset(VkCommandBuffer recording) override { return targetIn(recording, inset_); }
    void present(gpu::Commands& commands, VkCommandBuffer, const Extras&) override { commands.submit(); }

private:
    input::Input wearer_;
    std::optional<Vec3> gaze_;
    double periodSeconds_;
    gpu::Device device_;
    gpu::Texture eyes_;
    gpu::Texture inset_;
};

}  // namespace

std::unique_ptr<Display> openOffscreen(const Diagnostics& diagnostics) {
    return std::make_unique<OffscreenDisplay>(diagnostics);
}

}  // namespace fl::frontend
