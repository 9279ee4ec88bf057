// The headset, through OpenXR.
#include <cmath>
#include <thread>

#include "core/base/log.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/frontend/display/eye_images.h"
#include "lambdavr/frontend/display/floor_check.h"
#include "platform/openxr/actions.h"
#include "platform/openxr/headset.h"
#include "platform/steamvr/refresh_rate.h"

namespace fl::frontend {
namespace {

// Shading rates cost nothing in a frame that does without them, so the settings can switch them on later.
gpu::Foveation foveationFor(const xr::Runtime& runtime) {
    return runtime.givesDensityMaps() ? gpu::Foveation::DensityMap : gpu::Foveation::ShadingRate;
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
    HeadsetDisplay(const Diagnostics& diagnostics, const DisplaySettings& settings, bool ownsRate)
        : runtime_("lambdavr", settings.foveation == Foveation::DensityMap),
          device_({.application = "lambdavr", .foveation = foveationFor(runtime_)}, runtime_),
          session_(runtime_, device_),
          actions_(runtime_, session_),
          colourFormat_(xr::chooseColourFormat(session_)),
          format_{.viewFormat = xr::unormOf(colourFormat_)},
          diagnostics_(diagnostics),
          settings_(settings),
          ownsRate_(ownsRate),
          askedHz_(ownsRate ? settings.refreshHz : 0),
          standIn_(syntheticWearer(diagnostics)),
          head_(standIn_.head) {
        if (runtime_.hasExtension(XR_KHR_COMPOSITION_LAYER_DEPTH_EXTENSION_NAME))
            depthFormat_ = xr::chooseDepthFormat(session_);
        if (hasDepth()) format_.depthFormat = depthFormat_;
        sizeEyes();
        if (askedHz_ > 0) xr::requestRefreshRate(runtime_, session_, static_cast<float>(askedHz_));
    }

    const gpu::Device& device() const override { return device_; }
    ImageFormat format() const override { return format_; }
    bool hasDeadline() const override { return true; }
    bool isWorn() const override { return true; }
    bool spatialisesSound() const override { return runtime_.isSteamFrame(); }
    int ownRefreshHz() const override { return ownsRate_ ? settings_.refreshHz : 0; }

    void apply(const DisplaySettings& settings) override {
        ownsRate_ |= settings.refreshHz != settings_.refreshHz;  // The later choice stands.
        settings_ = settings;
        sizeEyes();
    }

    void askForRate(int hertz) override {
        if (std::exchange(askedHz_, hertz) == hertz || hertz == 0) return;
        xr::requestRefreshRate(runtime_, session_, static_cast<float>(hertz));
        steamvr::changeRefreshRate(vrcmd_, steamvr::applicationKeys("lambdavr"), hertz);
    }

    std::optional<DisplayFrame> beginFrame() override {
        const xr::Session::Phase phase = session_.poll();
        if (phase == xr::Session::Phase::Over) return std::nullopt;
        if (phase == xr::Session::Phase::Waiting) {
            // OpenXR has no way to wait for an event.
            std::this_thread::sleep_for(std::chrono::milliseconds(20));
            return DisplayFrame{.input = {.head = head_}};
        }
        // SteamVR opens it over a program that is not one of Steam's.
        if (session_.visible() && !std::exchange(closedDashboard_, true)) vrcmd_.run({"--hidedashboard"});

        const bool floorMoved = checkFloor();
        const XrTime before = frame_.displayTime;
        frame_ = session_.beginFrame();
        rateLog_.add(frame_.periodSeconds);
        const bool forced = diagnostics_.forceRender;
        const bool standingIn = forced && !wanted();
        head_ = standingIn ? standIn_.head : frame_.head.value_or(head_);

        DisplayFrame frame{.periodSeconds = frame_.periodSeconds,
                           .covered = !session_.focused() && !forced,
                           .recentred = (frame_.recentred || floorMoved) && frame_.head,
                           .input = {.head = head_}};
        actions_.read(session_.stage(), frame_.displayTime, frame.input);
        if (standingIn) frame.input = standIn_;
        // Not while lost tracking leaves them blind.
        const bool playing = session_.focused() && session_.worn() && wanted();
        if (before != 0 && (playing || forced))
            frame.seconds = static_cast<double>(frame_.displayTime - before) * 1e-9;
        if (frame.recentred)
            frame.commands = "vr_recentre\n";  // Or a leap of the head would count as a step.
        if (wanted()) {
            describeEyes(frame);
        } else if (standingIn) {
            frame.views = eyesOf(head_);
        } else {
            session_.endFrame(frame_);
        }
        return frame;
    }

    Target acquire(VkCommandBuffer recording) override {
        if (hasDepth()) orderDepthResolve(recording);
        return eyes_->acquire();
    }

    Target acquireInset(VkCommandBuffer) override { return inset_->acquire(); }

    void present(gpu::Commands& commands, VkCommandBuffer recording, const Extras& extras) override {
        if (hasDepth()) orderDepthResolve(recording);
        std::vector<const xr::Swapchain*> copied;
        for (const Layer& layer : extras.layers) {
            if (layer.kind != Layer::Game && copyIfChanged(recording, layer))
                copied.push_back(&*layers_[layer.kind].swapchain);
        }
        commands.submit();
        eyes_->release();
        if (extras.inset) inset_->release();
        for (const xr::Swapchain* swapchain : copied) swapchain->release();
        session_.endFrame(frame_, wanted() ? layersOf(extras) : xr::Layers{});
    }

    // The game's last pulses can come after the session has ended, when OpenXR forbids them.
    void vibrate(const input::Pulse& pulse) override {
        if (session_.focused()) actions_.pulse(pulse);
    }

    void leave() override { session_.leave(); }

private:
    bool hasDepth() const { return depthFormat_ != VK_FORMAT_UNDEFINED; }
    bool wanted() const { return frame_.shouldRender && frame_.views; }

    void sizeEyes() {
        const std::optional<uint32_t> side = diagnostics_.eyeSize;
        const VkExtent2D size = side ? VkExtent2D{*side, *side} : runtime_.eyeSize(settings_.resolutionScale);
        if (size.width == format_.size.width && size.height == format_.size.height) return;
        device_.waitIdle();
        format_.size = size;
        const bool densityMaps = device_.features().foveation == gpu::Foveation::DensityMap;
        eyes_.emplace(runtime_, session_, device_, size, colourFormat_, depthFormat_, densityMaps);
        inset_.emplace(runtime_, session_, device_, render::roomForInset(size), colourFormat_, depthFormat_,
                       false);
        logInfo("[openxr] eye images: {}x{}, {} depth, {} coarse shading", size.width, size.height,
                hasDepth() ? "with" : "without",
                device_.features().foveation != gpu::Foveation::None ? "with" : "without");
    }

    // By the last frame's head. True if the floor has moved.
    bool checkFloor() {
        const bool worn = session_.worn() && session_.visible();
        if (!worn || frame_.recentred) floorCheck_.expectUpright();
        if (!worn || !frame_.head) return false;
        const float upright =
            settings_.eyeHeightMetres != 0 ? settings_.eyeHeightMetres : input::kStandingHeightMetres;
        const std::optional<float> floor =
            floorCheck_.follow(frame_.head->position.y, upright, frame_.periodSeconds);
        if (!floor) return false;
        logInfo("[openxr] the head was {:.2f} m high, so the floor is now {:.2f} m above the runtime's",
                frame_.head->position.y, *floor);
        session_.moveFloor(*floor);
        return true;
    }

    void describeEyes(DisplayFrame& frame) {
        frame.views = frame_.views;
        frame.gaze = syntheticGaze(diagnostics_);
        if (const std::optional<Pose> gaze = actions_.gaze(session_.stage(), frame_.displayTime);
            gaze && !frame.gaze)
            frame.gaze = (head_.inverse() * *gaze).orientation * Vec3(0, 0, -1);
        if (session_.takeHiddenAreaChange()) {
            frame.hiddenArea = {xr::hiddenArea(runtime_, session_, input::Left),
                                xr::hiddenArea(runtime_, session_, input::Right)};
        }
    }

    xr::Layers layersOf(const Extras& extras) const {
        const auto& [left, right] = *frame_.views;
        const xr::Layers::Projection eyes = eyes_->projection(extras.size, {left.fov, right.fov});
        xr::Layers shown{.nearMetres = extras.nearMetres.value_or(0), .stageMotion = extras.stageMotion};
        if (!replacesEyes(extras.layers)) shown.eyes = eyes;
        if (const std::optional<render::Inset>& inset = extras.inset) {
            shown.inset = inset_->projection(
                inset->size, {inset->partOf(left.fov, input::Left), inset->partOf(right.fov, input::Right)});
        }
        for (const Layer& layer : extras.layers) {
            const bool isGame = layer.kind == Layer::Game;
            const xr::Swapchain* images = isGame ? eyes.images : &*layers_[layer.kind].swapchain;
            shown.quads.push_back(
                {images, isGame ? extras.size : images->size(), layer.pose, layer.metres, isGame});
        }
        return shown;
    }

    bool copyIfChanged(VkCommandBuffer recording, const Layer& layer) {
        auto& [swapchain, version] = layers_[layer.kind];
        if (std::exchange(version, layer.version) == layer.version) return false;
        const VkExtent2D size = layer.picture->shape().size;
        if (!swapchain)
            swapchain.emplace(runtime_, session_, xr::Swapchain::Purpose::Quad, colourFormat_, size);
        copyImage(recording, *layer.picture, gpu::Use::Sampled, 0, swapchain->images()[swapchain->acquire()],
                  gpu::Use::ColourTarget, size);
        return true;
    }

    xr::Runtime runtime_;
    gpu::Device device_;
    xr::Session session_;
    xr::Actions actions_;
    VkFormat colourFormat_;
    VkFormat depthFormat_ = VK_FORMAT_UNDEFINED;  // Unless the runtime takes depth.
    ImageFormat format_;
    std::optional<EyeImages> eyes_;
    std::optional<EyeImages> inset_;
    std::array<LayerImages, Layer::KindCount> layers_;

    Diagnostics diagnostics_;
    DisplaySettings settings_;
    bool ownsRate_;
    int askedHz_;
    steamvr::Vrcmd vrcmd_;
    bool closedDashboard_ = false;

    input::Input standIn_;
    Pose head_;  // The last that was known.
    xr::Frame frame_;
    FloorCheck floorCheck_;
    RateLog rateLog_;
};

}  // namespace

std::unique_ptr<Display> openHeadset(const Diagnostics& diagnostics, const DisplaySettings& settings,
                                     bool ownsRate) {
    return std::make_unique<HeadsetDisplay>(diagnostics, settings, ownsRate);
}

}  // namespace fl::frontend
