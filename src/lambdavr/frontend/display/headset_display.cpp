// The headset, through OpenXR.
#include <cmath>
#include <thread>

#include "core/base/log.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/frontend/display/display.h"
#include "platform/openxr/actions.h"
#include "platform/openxr/headset.h"
#include "platform/openxr/session.h"

namespace fl::frontend {
namespace {

using Purpose = xr::Swapchain::Purpose;

VkExtent2D eyeSizeFor(const xr::Runtime& runtime, const Diagnostics& diagnostics, float scale) {
    if (diagnostics.eyeSize) return {*diagnostics.eyeSize, *diagnostics.eyeSize};
    return runtime.eyeSize(scale);
}

gpu::Foveation foveationFor(const xr::Runtime& runtime, gpu::Foveation wanted) {
    return wanted == gpu::Foveation::DensityMap && !runtime.givesDensityMaps() ? gpu::Foveation::ShadingRate
                                                                               : wanted;
}

// The runtime's barriers expect depth to be written by the depth test, but Vulkan counts resolving it as
// colour output. This goes on both sides of the frame.
void orderDepthResolve(VkCommandBuffer recording) {
    constexpr VkPipelineStageFlags2 kStages = VK_PIPELINE_STAGE_2_EARLY_FRAGMENT_TESTS_BIT |
                                              VK_PIPELINE_STAGE_2_LATE_FRAGMENT_TESTS_BIT |
                                              VK_PIPELINE_STAGE_2_COLOR_ATTACHMENT_OUTPUT_BIT;
    constexpr VkAccessFlags2 kWrites =
        VK_ACCESS_2_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT | VK_ACCESS_2_COLOR_ATTACHMENT_WRITE_BIT;
    const VkMemoryBarrier2 barrier{
        VK_STRUCTURE_TYPE_MEMORY_BARRIER_2, nullptr, kStages, kWrites, kStages, kWrites};
    const VkDependencyInfo dependency{
        .sType = VK_STRUCTURE_TYPE_DEPENDENCY_INFO, .memoryBarrierCount = 1, .pMemoryBarriers = &barrier};
    vkCmdPipelineBarrier2(recording, &dependency);
}

// A swapchain that is drawn to.
struct EyeImages {
    EyeImages(const gpu::Device& device, XrSession session, Purpose purpose, VkFormat format,
              VkFormat viewFormat, VkExtent2D size)
        : swapchain(session, purpose, format, size) {
        for (VkImage image : swapchain.images())
            views.push_back(gpu::makeView(device, image, viewFormat, VK_IMAGE_VIEW_TYPE_2D_ARRAY));
        for (VkImage map : swapchain.densityMaps())
            densityMaps.push_back(
                gpu::makeView(device, map, VK_FORMAT_R8G8_UNORM, VK_IMAGE_VIEW_TYPE_2D_ARRAY));
    }

    xr::Swapchain swapchain;
    std::vector<gpu::ImageView> views;
    std::vector<gpu::ImageView> densityMaps;
};

// The runtime goes on showing the image last released, so a picture is copied only when it changes.
struct LayerImages {
    std::optional<xr::Swapchain> swapchain;
    uint64_t version = 0;
};

// SteamVR's answers about its rate are unreliable, and it changes the rate for a moment under its own menu.
class RateLog {
public:
    void add(double periodSeconds) {
        constexpr int kSteadyFrames = 30;
        const long hertz = periodSeconds > 0 ? std::lround(1 / periodSeconds) : 0;
        frames_ = std::exchange(latest_, hertz) == hertz ? std::min(frames_ + 1, kSteadyFrames) : 0;
        if ((frames_ == kSteadyFrames || logged_ == 0) && std::exchange(logged_, hertz) != hertz)
            logInfo("[openxr] refresh rate: {} Hz", hertz);
    }

private:
    long latest_ = 0;
    long logged_ = 0;
    int frames_ = 0;
};

class HeadsetDisplay : public Display {
public:
    HeadsetDisplay(const Diagnostics& diagnostics, const DisplaySettings& settings)
        : runtime_("lambdavr", settings.foveation == gpu::Foveation::DensityMap),
          device_({.application = "lambdavr", .foveation = foveationFor(runtime_, settings.foveation)},
                  runtime_),
          session_(runtime_, device_),
          actions_(runtime_, session_),
          colourFormat_(xr::chooseColourFormat(session_)),
          format_{
              eyeSizeFor(runtime_, diagnostics, settings.resolutionScale),
              colourFormat_ == VK_FORMAT_B8G8R8A8_SRGB ? VK_FORMAT_B8G8R8A8_UNORM : VK_FORMAT_R8G8B8A8_UNORM},
          eyes_(device_, session_, hasDensityMaps() ? Purpose::FoveatedEyes : Purpose::Eyes, colourFormat_,
                format_.viewFormat, format_.size),
          forceRender_(diagnostics.forceRender),
          standIn_(syntheticWearer(diagnostics)),
          head_(standIn_.head) {
        const VkFormat depth = xr::chooseDepthFormat(session_);
        if (depth != VK_FORMAT_UNDEFINED &&
            runtime_.hasExtension(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME)) {
            format_.depthFormat = depth;
            depth_.emplace(device_, session_, Purpose::EyesDepth, depth, depth, format_.size);
        }
        if (hasDensityMaps()) xr::foveate(runtime_, session_, eyes_.swapchain);
        if (settings.refreshHz > 0)
            xr::requestRefreshRate(runtime_, session_, static_cast<float>(settings.refreshHz));
        logInfo("[openxr] eye images: {}x{}, {} depth, {} foveation", format_.size.width, format_.size.height,
                depth_ ? "with" : "without",
                device_.features().foveation != gpu::Foveation::None ? "with" : "without");
    }

    const gpu::Device& device() const override { return device_; }
    ImageFormat format() const override { return format_; }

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
        rateLog_.add(frame_.periodSeconds);
        const bool standingIn = forceRender_ && !wanted();
        head_ = standingIn ? standIn_.head : frame_.head.value_or(head_);

        DisplayFrame frame{.periodSeconds = frame_.periodSeconds,
                           .covered = !session_.focused() && !forceRender_,
                           .input = {.head = head_}};
        actions_.read(session_.stage(), frame_.displayTime, frame.input);
        if (standingIn) frame.input = standIn_;
        const bool playing = session_.focused() && wanted();  // Not while lost tracking leaves them blind.
        if (before != 0 && (playing || forceRender_))
            frame.seconds = static_cast<double>(frame_.displayTime - before) * 1e-9;
        // Or the leap of the head would count as a step.
        if (frame_.stageMoved && frame_.head) frame.commands = "vr_recentre\n";
        if (wanted()) {
            frame.views = frame_.views;
            if (const std::optional<Pose> gaze = actions_.gaze(session_.stage(), frame_.displayTime))
                frame.gaze = (head_.inverse() * *gaze).orientation * frame.gaze;
            if (session_.takeHiddenAreaChange()) {
                frame.hiddenArea = {xr::hiddenArea(runtime_, session_, input::Left),
                                    xr::hiddenArea(runtime_, session_, input::Right)};
            }
        } else if (standingIn) {
            frame.views = eyesOf(head_);
        } else {
            session_.endFrame(frame_);
        }
        return frame;
    }

    Target acquire(VkCommandBuffer recording) override {
        const uint32_t index = eyes_.swapchain.acquire();
        Target target{eyes_.swapchain.images()[index], eyes_.views[index]};
        if (depth_) {
            target.depth = depth_->views[depth_->swapchain.acquire()];
            orderDepthResolve(recording);
        }
        if (hasDensityMaps()) target.densityMap = eyes_.densityMaps[index];
        return target;
    }

    void present(gpu::Commands& commands, VkCommandBuffer recording, const Extras& extras) override {
        std::vector<const xr::Swapchain*> acquired{&eyes_.swapchain};
        if (depth_) {
            acquired.push_back(&depth_->swapchain);
            orderDepthResolve(recording);
        }

        xr::Layers shown;
        if (!replacesEyes(extras.layers)) shown.eyes = &eyes_.swapchain;
        if (depth_ && extras.nearMetres) {
            shown.depth = &depth_->swapchain;
            shown.nearMetres = *extras.nearMetres;
        }
        for (const Layer& layer : extras.layers) {
            const bool isGame = layer.kind == Layer::Game;
            if (!isGame && copyIfChanged(recording, layer))
                acquired.push_back(&*layers_[layer.kind].swapchain);
            shown.quads.push_back({isGame ? &eyes_.swapchain : &*layers_[layer.kind].swapchain, layer.pose,
                                   layer.metres, isGame});
        }

        commands.submit();
        for (const xr::Swapchain* swapchain : acquired) swapchain->release();
        session_.endFrame(frame_, wanted() ? shown : xr::Layers{});
    }

    // The game's last pulses can come after the session has ended, when OpenXR forbids them.
    void vibrate(const input::Pulse& pulse) override {
        if (session_.focused()) actions_.pulse(pulse);
    }

    void leave() override { session_.leave(); }

private:
    bool hasDensityMaps() const { return device_.features().foveation == gpu::Foveation::DensityMap; }
    bool wanted() const { return frame_.shouldRender && frame_.views; }

    bool copyIfChanged(VkCommandBuffer recording, const Layer& layer) {
        auto& [swapchain, version] = layers_[layer.kind];
        if (std::exchange(version, layer.version) == layer.version) return false;
        const VkExtent2D size = layer.picture->shape().size;
        if (!swapchain) swapchain.emplace(session_, Purpose::Quad, colourFormat_, size);
        copyImage(recording, *layer.picture, gpu::Use::Sampled, 0, swapchain->images()[swapchain->acquire()],
                  gpu::Use::ColourTarget, size);
        return true;
    }

    xr::Runtime runtime_;
    gpu::Device device_;
    xr::Session session_;
    xr::Actions actions_;
    VkFormat colourFormat_;
    ImageFormat format_;
    EyeImages eyes_;
    std::optional<EyeImages> depth_;
    std::array<LayerImages, Layer::KindCount> layers_;

    bool forceRender_;
    input::Input standIn_;
    Pose head_;  // The last that was known.
    xr::Frame frame_;
    RateLog rateLog_;
};

}  // namespace

std::unique_ptr<Display> openHeadset(const Diagnostics& diagnostics, const DisplaySettings& settings) {
    return std::make_unique<HeadsetDisplay>(diagnostics, settings);
}

}  // namespace fl::frontend
