// Both eyes into a texture, from a synthetic head, at a fixed step and as fast as the GPU goes.
#include "graphics/gpu/texture.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/frontend/display/display.h"

namespace fl::frontend {
namespace {

constexpr uint32_t kFrameEyeSize = 2160;
constexpr double kStepSeconds = 1.0 / 90;

class OffscreenDisplay : public Display {
public:
    explicit OffscreenDisplay(const Diagnostics& diagnostics)
        : wearer_(syntheticWearer(diagnostics)),
          device_({.application = "lambdavr"}),
          eyes_(device_, {.format = VK_FORMAT_R8G8B8A8_UNORM,
                          .size = {diagnostics.eyeSize.value_or(kFrameEyeSize),
                                   diagnostics.eyeSize.value_or(kFrameEyeSize)},
                          .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                          .layers = 2,
                          .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY}) {}

    const gpu::Device& device() const override { return device_; }
    ImageFormat format() const override { return {eyes_.shape().size, eyes_.shape().format}; }

    std::optional<DisplayFrame> beginFrame() override {
        return DisplayFrame{.seconds = kStepSeconds, .input = wearer_, .views = eyesOf(wearer_.head)};
    }

    Target acquire(VkCommandBuffer recording) override {
        gpu::transition(recording, eyes_, gpu::Use::ColourTarget, gpu::Use::ColourTarget,
                        gpu::Contents::Discard);
        return {eyes_, eyes_.view()};
    }

    void present(gpu::Commands& commands, VkCommandBuffer, const Extras&) override { commands.submit(); }

private:
    input::Input wearer_;
    gpu::Device device_;
    gpu::Texture eyes_;
};

}  // namespace

std::unique_ptr<Display> openOffscreen(const Diagnostics& diagnostics) {
    return std::make_unique<OffscreenDisplay>(diagnostics);
}

}  // namespace fl::frontend
