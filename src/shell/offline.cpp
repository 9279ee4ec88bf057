#include "shell/offline.h"

#include <chrono>
#include <cmath>
#include <csignal>

#include "base/error.h"
#include "base/log.h"
#include "glass/stage.h"
#include "gpu/timer.h"
#include "gpu/transfer.h"
#include "shell/bench.h"
#include "shell/dumps.h"
#include "shell/status.h"
#include "shell/test_room.h"

namespace fl::shell {
namespace {

constexpr float kHeadHeightMetres = 1.1f;
constexpr float kSurfaceDistanceMetres = 1.43f;
constexpr float kEyeOffsetMetres = 0.032f;
constexpr VkFormat kFormat = glass::RendererOptions().format;

template <typename Clock>
double secondsOn() {
    return std::chrono::duration<double>(Clock::now().time_since_epoch()).count();
}

// Holds back the signals that ask us to stop, so that they can be waited for. Threads inherit the mask,
// so this has to exist before the GPU's driver starts any.
class StopSignals {
public:
    StopSignals() {
        sigemptyset(&signals_);
        for (const int signal : {SIGINT, SIGTERM, SIGHUP}) sigaddset(&signals_, signal);
        pthread_sigmask(SIG_BLOCK, &signals_, nullptr);
    }

    bool arriveWithin(double seconds) const {
        const auto nanoseconds = static_cast<long>(std::max(seconds, 0.0) * 1e9);
        const timespec wait{nanoseconds / 1'000'000'000, nanoseconds % 1'000'000'000};
        return sigtimedwait(&signals_, nullptr, &wait) > 0;
    }

private:
    sigset_t signals_{};
};

Placement placementOf(const glass::Surface& surface, const SurfaceSource& source) {
    if (source.quad) return {*source.quad, "spec"};
    const Vec2 half = Vec2(surface.size) * glass::kDefaultMetresPerPx / 2.0f;
    return {{.origin = {-half.x, kHeadHeightMetres + half.y, -kSurfaceDistanceMetres},
             .right = {glass::kDefaultMetresPerPx, 0, 0},
             .down = {0, -glass::kDefaultMetresPerPx, 0}},
            "test"};
}

gpu::Texture uploadMap(const gpu::Device& device, const Image& map) {
    const VkExtent2D size{static_cast<uint32_t>(map.width), static_cast<uint32_t>(map.height)};
    gpu::Uploader uploader(device);
    gpu::Texture texture = uploader.texture(
        {.format = VK_FORMAT_R8G8B8A8_SRGB, .size = size, .mips = gpu::fullMipCount(size)}, map.bytes());
    uploader.finish();
    return texture;
}

// A surface's texture, in the place of an overlay's.
struct Target {
    Target(const gpu::Device& device, IVec2 size)
        : texture(device, {.format = kFormat,
                           .size = {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)},
                           .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT}),
          canvas(texture.view(), texture.shape().size) {}

    gpu::Texture texture;
    glass::Canvas canvas;
};

class OfflineRun {
public:
    OfflineRun(const Options& options, Spec spec)
        : options_(options),
          spec_(std::move(spec)),
          stage_(options.stage),
          testRoom_(makeTestRoom(options.testBackdrop)),
          device_({.application = "glassd"}),
          renderer_(device_, {.debugView = options.debugView}),
          map_(uploadMap(device_, testRoom_.map)),
          room_(renderer_, map_.view(), testRoom_.map.width, {{0, kHeadHeightMetres, 0}, options.roomRadius}),
          timer_(device_),
          commands_(device_) {
        stage_.apply(spec_.description, {0, secondsOn<std::chrono::system_clock>()});
        status_.keyPrefix = options.keyPrefix;
        status_.head = room_.sphere.centre + options.testHead;
        status_.dashboard = true;
        for (size_t index = 0; const glass::LiveSurface& live : stage_.surfaces()) {
            const glass::Surface& surface = live.description();
            const Placement& placement =
                status_.placements.emplace_back(placementOf(surface, spec_.sources[index++]));
            if (surface.name == "main") metresPerPx_ = glm::length(placement.quad.right);
            targets_.emplace_back(device_, live.layout().bufferSize());
            if (const size_t dropped = live.lastPacking().dropped.size(); dropped > 0) {
                logWarning("surface {}: no room in the atlas for {} of its slabs", safeName(surface.name),
                           dropped);
            }
        }
    }

    // Returns the GPU's time in ms, where it can tell.
    std::optional<double> drawFrame(Vec3 sway = {}) {
        pictures_.clear();
        for (const glass::LiveSurface& live : stage_.surfaces()) {
            pictures_.push_back(stage_.picture(live, options_.warmupSeconds));
        }
        std::vector<glass::Job> jobs;
        jobs.reserve(targets_.size());
        for (size_t index = 0; index < targets_.size(); ++index) {
            jobs.push_back({pictures_[index], viewpointOf(index, sway), targets_[index].canvas});
        }

        VkCommandBuffer commands = commands_.begin();
        timer_.start(commands);
        const gpu::Use previous = status_.frames++ == 0 ? gpu::Use::None : gpu::Use::ColourTarget;
        for (const Target& target : targets_)
            gpu::transition(commands, target.texture, previous, gpu::Use::ColourTarget);
        renderer_.draw(commands, room_, jobs);
        timer_.stop(commands);
        commands_.submit();
        commands_.wait();

        const std::optional<double> gpuMs = timer_.milliseconds();
        if (gpuMs) status_.gpuMs = glm::mix(status_.gpuMs, *gpuMs, status_.frames == 1 ? 1.0 : 0.1);
        return gpuMs;
    }

    void bench(const StopSignals& stop) {
        logInfo("timing on {}", device_.properties().deviceName);
        Bench bench;
        const double start = secondsOn<std::chrono::steady_clock>();
        const auto elapsed = [&] { return secondsOn<std::chrono::steady_clock>() - start; };
        const double end = options_.timeoutSeconds.value_or(HUGE_VAL);
        double due = 0;
        do {
            // The head sways as a reader's does, so that no frame repeats the last.
            const auto turn = static_cast<float>(due * 3);
            if (const auto gpuMs = drawFrame(0.01f * Vec3(std::sin(turn), std::cos(turn), 0))) {
                bench.add(*gpuMs, gpuClockMHz());
            }
            due = std::max(due + 1 / options_.framesPerSecond, elapsed());
        } while (due < end && !stop.arriveWithin(due - elapsed()));
        status_.framesPerSecond = static_cast<double>(status_.frames) / due;
        logInfo("{}", bench.summary());
    }

    void writeResults() {
        if (!options_.dumpRoom.empty()) writeRoomDump(options_.dumpRoom, testRoom_.map);
        for (size_t index = 0; index < targets_.size() && !options_.dump.empty(); ++index) dumpSurface(index);
        if (options_.out.empty()) return;
        status_.now = {options_.warmupSeconds, secondsOn<std::chrono::system_clock>()};
        status_.exiting = true;
        writeFile(options_.out, asBytes(statusJson(status_, spec_, stage_)));
    }

private:
    glass::Viewpoint viewpointOf(size_t index, Vec3 sway = {}) const {
        const Vec3 head = status_.head + sway;
        const Vec3 toRightEye{stage_.surfaces()[index].layout().eyes == 2 ? kEyeOffsetMetres : 0, 0, 0};
        return {status_.placements[index].quad, {head - toRightEye, head + toRightEye}, metresPerPx_};
    }

    void dumpSurface(size_t index) const {
        const glass::Surface& surface = stage_.surfaces()[index].description();
        const Target& target = targets_[index];
        const Image texture =
            gpu::download(device_, target.texture, target.canvas.size(), gpu::Use::ColourTarget);
        const std::string name = safeName(surface.name);
        writeDump(options_.dump / (name + ".png"), withStraightAlpha(texture));
        if (!options_.dumpView) return;
        writeDump(options_.dump / (name + "-view.png"),
                  composeView({surface, pictures_[index], texture, viewpointOf(index), room_.sphere,
                               testRoom_.sharp, options_.viewContent}));
    }

    const Options& options_;
    Spec spec_;
    glass::Stage stage_;
    TestRoom testRoom_;
    Status status_;
    float metresPerPx_ = glass::kDefaultMetresPerPx;
    std::vector<glass::Picture> pictures_;

    gpu::Device device_;
    glass::Renderer renderer_;
    gpu::Texture map_;
    glass::Room room_;
    std::vector<Target> targets_;
    gpu::Timer timer_;
    gpu::Commands commands_;
};

}  // namespace

void runOffline(const Options& options) {
    const StopSignals stop;
    SpecReader reader;
    OfflineRun run(options, options.demo ? reader.parse(demoSpec(), "the demo") : reader.read(options.spec));
    if (options.bench && !options.once) run.bench(stop);
    run.drawFrame();
    run.writeResults();
}

}  // namespace fl::shell
