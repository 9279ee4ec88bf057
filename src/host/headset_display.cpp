// The headset, through OpenXR.
#include <thread>

#include "base/log.h"
#include "gpu/texture.h"
#include "host/display.h"
#include "host/synthetic_wearer.h"
#include "xr/actions.h"
#include "xr/session.h"

namespace fl::host {
namespace {

// Takes the Frame's recommended 1728 to its panels' 2160.
constexpr float kResolutionScale = 1.25f;

VkExtent2D eyeSizeFor(const xr::Runtime& runtime, const Diagnostics& diagnostics) {
    if (diagnostics.eyeSize) return {*diagnostics.eyeSize, *diagnostics.eyeSize};
    return runtime.eyeSize(kResolutionScale);
}

class HeadsetDisplay : public Display {
public:
    explicit HeadsetDisplay(const Diagnostics& diagnostics)
        : runtime_("lambdavr"),
          device_({.application = "lambdavr"}, runtime_),
          session_(runtime_, device_),
          actions_(runtime_, session_),
          swapchain_(session_, eyeSizeFor(runtime_, diagnostics)),
          forceRender_(diagnostics.forceRender),
          standIn_(syntheticWearer(diagnostics)),
          head_(standIn_.head) {
        for (VkImage image : swapchain_.images()) {
            views_.push_back(gpu::makeView(device_, image, viewFormat(), VK_IMAGE_VIEW_TYPE_2D_ARRAY));
        }
        logInfo("[openxr] eye images: {}x{}", swapchain_.size().width, swapchain_.size().height);
    }

    const gpu::Device& device() const override { return device_; }
    ImageFormat format() const override { return {swapchain_.size(), viewFormat()}; }

    std::optional<DisplayFrame> beginFrame() override {
        const xr::Session::Phase phase = session_.poll();
        if (phase == xr::Session::Phase::Over) return std::nullopt;
        if (phase == xr::Session::Phase::Waiting) {
            // OpenXR has no way to wait for an event.
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            return DisplayFrame{.input = {.head = head_}};
        }

        const XrTime before = frame_.displayTime;
        frame_ = session_.beginFrame();
        const bool standingIn = forceRender_ && !wanted();
        head_ = standingIn ? standIn_.head : frame_.head.value_or(head_);

        DisplayFrame frame{.periodSeconds = frame_.periodSeconds, .input = {.head = head_}};
        actions_.read(session_.stage(), frame_.displayTime, frame.input);
        if (standingIn) frame.input = standIn_;
        if (before != 0 && (session_.focused() || forceRender_)) {
            frame.seconds = static_cast<double>(frame_.displayTime - before) * 1e-9;
        }
        if (wanted()) {
            frame.views = frame_.views;
        } else if (standingIn) {
            frame.views = eyesOf(head_);
        } else {
            session_.endFrame(frame_, nullptr);
        }
        return frame;
    }

    Target acquire(VkCommandBuffer) override {
        const uint32_t index = swapchain_.acquire();
        return {swapchain_.images()[index], views_[index]};
    }

    void present(gpu::Commands& commands, VkCommandBuffer) override {
        commands.submit();
        swapchain_.release();
        session_.endFrame(frame_, wanted() ? &swapchain_ : nullptr);
    }

    void leave() override { session_.leave(); }

private:
    bool wanted() const { return frame_.shouldRender && frame_.views; }

    VkFormat viewFormat() const {
        return swapchain_.format() == VK_FORMAT_B8G8R8A8_SRGB ? VK_FORMAT_B8G8R8A8_UNORM
                                                              : VK_FORMAT_R8G8B8A8_UNORM;
    }

    xr::Runtime runtime_;
    gpu::Device device_;
    xr::Session session_;
    xr::Actions actions_;
    xr::Swapchain swapchain_;
    std::vector<gpu::ImageView> views_;

    bool forceRender_;
    xr::Input standIn_;
    Pose head_;  // The last that was known.
    xr::Frame frame_;
};

}  // namespace

std::unique_ptr<Display> openHeadset(const Diagnostics& diagnostics) {
    return std::make_unique<HeadsetDisplay>(diagnostics);
}

}  // namespace fl::host
