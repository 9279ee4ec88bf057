#include "glassd/daemon/session.h"

#include <algorithm>
#include <cmath>
#include <csignal>

#include <poll.h>

#include "glassd/daemon/follower.h"
#include "glassd/daemon/frame_clock.h"
#include "glassd/daemon/geometry.h"
#include "glassd/daemon/masks.h"
#include "glassd/daemon/process.h"
#include "glassd/daemon/reporter.h"
#include "glassd/daemon/worker.h"
#include "glassd/spec/spec_watch.h"
#include "graphics/gpu/shared_image.h"

namespace fl::glassd {
namespace {

// SteamVR has no descriptor that tells of the dashboard, so this is the longest sleep. All that is not urgent
// rides on these wake-ups.
constexpr double kNapSeconds = 0.046;

constexpr double kPlaceSeconds = 0.1;  // How soon it is noticed that a panel has begun to move.
constexpr double kEyeSeconds = 5;
constexpr double kSaveSeconds = 10;
constexpr double kStuckSeconds = 2;
constexpr double kStopSeconds = 3;  // Glass Shell kills us after 4.

// Over a test backdrop glassd makes do without SteamVR.
std::unique_ptr<steamvr::Runtime> connect(const Options& options) {
    if (options.standalone()) return nullptr;
    try {
        auto runtime = std::make_unique<steamvr::Runtime>();
        logInfo("SteamVR: {}", runtime->description());
        return runtime;
    } catch (const Error& error) {
        if (!options.testing()) throw;
        logInfo("drawing without overlays: {}", error.what());
        return nullptr;
    }
}

// A run that has an end of its own is of no use without a spec, so it reads it at once.
std::optional<Spec> fixedSpec(const Options& options) {
    if (!options.behind.empty()) return std::nullopt;
    if (options.demo) return SpecReader().parse(demoSpec(), "the demo");
    if (options.once || options.bench) return SpecReader().read(options.spec);
    return std::nullopt;
}

// SteamVR's library may keep objects of the device's until it is disconnected.
struct Disconnection {
    std::unique_ptr<steamvr::Runtime>& runtime;

    ~Disconnection() { runtime.reset(); }
};

class Session {
public:
    Session(const Options& options, const Signals& signals, const Path& out)
        : options_(options),
          signals_(signals),
          nextSpec_(fixedSpec(options)),
          runtime_(connect(options)),
          scene_{.liveGlass = glass::LiveGlass(options.liveGlass)},
          panels_(options.testing() ? nullptr : std::make_unique<Panels>(*runtime_)),
          masks_(panels_ ? std::make_unique<Masks>(options, *runtime_, *panels_, scene_) : nullptr),
          geometry_(panels_.get()),
          device_(room::makeSharingDevice(
              {.application = "glassd",
               .deviceExtensions = runtime_ ? gpu::dmabufExtensions() : std::vector<const char*>()},
              panels_ && !options.noFeed ? runtime_.get() : nullptr)),
          backdrop_(options, *device_, runtime_.get(), masks_.get()),
          painter_(options, *device_, runtime_.get(), backdrop_, scene_),
          start_(steadySeconds()),
          reporter_(options, out, scene_, backdrop_, start_),
          clock_(options.framesPerSecond),
          nextSave_(start_ + kSaveSeconds) {
        if (runtime_) gpu::requireDmabufs(*device_, glass::kOutputFormat);
        if (!options.behind.empty()) follower_.emplace(options.behind, *runtime_);
        if (!nextSpec_ && !follower_) watch_.emplace(options.spec);
        if (options.once || !options.dump.empty() || !options.dumpRoom.empty())
            dumpAt_ = start_ + (frozen() ? 0 : options.warmupSeconds);
        if (!options.once)
            logInfo("{} on {}", options.bench ? "timing" : "drawing", device_->properties().deviceName);
    }

    int run() {
        int exitCode = 0;
        try {
            while (step(steadySeconds())) sleep();
        } catch (const std::exception& error) {
            exitCode = reportFailure(error);
        }
        if (!options_.standalone()) exitWithin(kStopSeconds, exitCode);
        try {
            finish(exitCode != kExitFailed);
        } catch (const Error& error) {
            logWarning("{}", error.what());
            if (options_.once) exitCode = kExitFailed;
        }
        return exitCode;
    }

private:
    enum Source { kSignal, kWorker, kSpec, kCamera, kServer, kCompositor, kSources };
    enum class Job { Frame, Save, Dump };

    // A single frame over a test backdrop needs no camera, so its warm-up takes no real time.
    bool frozen() const { return options_.testing() && options_.once; }
    double motionTime(double now) const { return frozen() ? options_.warmupSeconds : now; }
    bool ready(Source source) const { return sources_[source].revents != 0; }

    // Returns whether to go on.
    bool step(double now) {
        if (!obey(now)) return false;
        watchDashboard(now);
        if (ready(kWorker)) collect(now);
        report(now);
        if (worker_.busy()) {
            if (feedInReach() != nullptr) backdrop_.watch(now);
            return true;
        }
        if (options_.once && job_ == Job::Dump) return false;

        if (std::exchange(loseOverlays_, false)) painter_.loseAll(now);
        painter_.tend(now);
        follower_ ? followOverlays(now) : followSpec(now);
        watchCamera(now);
        startJob(now);
        if (!worker_.busy()) report(now);
        return true;
    }

    // Signals, the time-out and SteamVR's own end.
    bool obey(double now) {
        while (const std::optional<int> signal = ready(kSignal) ? signals_.take() : std::nullopt) {
            if (signal != SIGUSR1 && signal != SIGUSR2) return false;
            (signal == SIGUSR1 ? dumpAsked_ : loseOverlays_) = true;
        }
        for (const Source source : {kServer, kCompositor}) {
            if (ready(source))
                throw Temporary(
                    fl::format("SteamVR's {} has gone", runtime_->processes()[source - kServer].name));
        }
        if (runtime_ && runtime_->quitting()) throw Temporary("SteamVR is quitting");
        return now < stopAt();
    }

    double stopAt() const { return start_ + options_.timeoutSeconds.value_or(room::kNever); }

    void watchDashboard(double now) {
        const bool visible =
            options_.dashboard ? *options_.dashboard : options_.testing() || runtime_->dashboardVisible();
        if (std::exchange(dashboard_, visible) == visible) return;
        if (masks_) masks_->setDashboard(visible);
        if (room::Feed* feed = backdrop_.feed()) feed->noteDashboardChange(now);
        opened_ = visible;
    }

    bool showing() const {
        const bool forced = options_.force || options_.once || options_.bench || follower_;
        return (dashboard_ || forced) &&
               std::ranges::any_of(scene_.liveGlass.surfaces(), &glass::LiveSurface::shown);
    }

    // Null also while it would use the GPU's queue at the same time as the worker.
    const room::Feed* feedInReach() const {
        const room::Feed* feed = backdrop_.feed();
        return feed != nullptr && worker_.busy() && feed->usesGpu() ? nullptr : feed;
    }

    void watchCamera(double now) {
        if (room::Feed* feed = backdrop_.feed()) {
            using enum room::Attention;
            const bool visible =
                std::ranges::any_of(scene_.spec.description.surfaces, &glass::Surface::visible);
            feed->setAttention(options_.force || options_.once        ? Always
                               : (dashboard_ || follower_) && visible ? Showing
                                                                      : Hidden,
                               now);
        }
        backdrop_.watch(now);
    }

    void followSpec(double now) {
        if (watch_) nextSpec_ = watch_->poll(now);
        if (!nextSpec_) return;
        scene_.spec = *std::exchange(nextSpec_, std::nullopt);
        applySpec(now);
    }

    void followOverlays(double now) {
        if ((!showing() || now >= clock_.due()) && follower_->update(scene_.spec)) applySpec(now);
        for (size_t index = 0; index < scene_.spec.sources.size(); ++index)
            painter_.stand(index, follower_->standOf(index));
    }

    void applySpec(double now) {
        scene_.liveGlass.apply(scene_.spec.description, {frozen() ? 0 : now, unixSeconds()});
        for (const glass::LiveSurface& live : scene_.liveGlass.surfaces()) logPacking(live);
        painter_.follow();
        reporter_.noteLayout(now);
        hasSpec_ = newLayout_ = true;
    }

    void logPacking(const glass::LiveSurface& live) {
        const std::string& name = live.description().name;
        if (live.lastPacking().repacked) logInfo("atlas {} re-packed", safeName(name));
        for (const std::string& id : live.lastPacking().dropped)
            warnings_.once(fl::format("slab {}/{} finds no room in the atlas, and stays flat", safeName(name),
                                      safeName(id)));
    }

    void startJob(double now) {
        const bool dumpDue = dumpAsked_ || now >= dumpAt_;
        if (dumpDue && !newLayout_ && std::exchange(drawnForDump_, true)) return startDump(now);
        if (dumpDue && !frozen()) painter_.redrawAll();
        if (!dumpDue && !newLayout_ && now >= nextSave_ && backdrop_.unsaved()) {
            nextSave_ = now + kSaveSeconds;
            return start(Job::Save, now, [this] { backdrop_.save(); });
        }
        startFrame(now, dumpDue);
    }

    // A dump shows the glass as it is now, also while the dashboard is hidden.
    void startFrame(double now, bool forDump) {
        const bool fetch = showing();
        const bool shown = fetch || forDump;
        const bool opened = std::exchange(opened_, false);
        const bool urgent = std::exchange(newLayout_, false) || opened || forDump;
        if (fetch && now >= clock_.due()) {
            clock_.advance(now, runtime_ ? runtime_->lastVsync() : std::nullopt);
        } else if (!urgent && (fetch || !painter_.wantsFrame(now, motionTime(now), false))) {
            return;
        }
        if (opened || options_.bench) painter_.redrawAll();

        locateWearer(now);
        if (urgent || (fetch && now >= nextPlacing_)) place(fetch, now);
        if (!painter_.record(now, motionTime(now), shown)) return;
        recordMs_ = (steadySeconds() - now) * 1000;
        start(Job::Frame, now, [this] { painter_.run(); });
    }

    void locateWearer(double now) {
        if (options_.testing()) {
            // In a benchmark the head sways as a reader's does, so that no frame repeats the last.
            const auto turn = static_cast<float>((now - start_) * 3);
            const float sway = options_.bench && !options_.once ? 0.01f : 0;
            scene_.head.position =
                Scene().head.position + options_.testHead + sway * Vec3(std::sin(turn), std::cos(turn), 0);
            return;
        }
        scene_.head = runtime_->locateHead(options_.predictMs / 1000).value_or(scene_.head);
        if (now < nextEyes_) return;
        nextEyes_ = now + kEyeSeconds;
        for (const int eye : {0, 1}) {
            const Vec3 offset = runtime_->eyeInHead(eye).position;
            const bool trusted = std::abs(offset.x) >= 0.015f && std::abs(offset.x) <= 0.05f;
            scene_.eyesInHead[eye] = trusted ? offset : Scene().eyesInHead[eye];
        }
    }

    void place(bool fetch, double now) {
        const std::vector<Placement> before = scene_.placements;
        geometry_.place(scene_, fetch, now);
        const bool still =
            std::ranges::equal(before, scene_.placements, [](const Placement& a, const Placement& b) {
                return glm::distance(a.quad.origin, b.quad.origin) < 0.001f;
            });
        nextPlacing_ = still && !follower_ ? now + kPlaceSeconds : now;
    }

    void startDump(double now) {
        const bool nowhere =
            std::exchange(dumpAsked_, false) && options_.dump.empty() && options_.dumpRoom.empty();
        const Path folder = nowhere ? "/tmp/lgs/glassd-dump" : options_.dump;
        const Path roomFile = nowhere ? folder / "room.png" : options_.dumpRoom;
        if (now >= dumpAt_) dumpAt_ = room::kNever;
        drawnForDump_ = false;
        start(Job::Dump, now, [this, folder, roomFile] {
            try {
                painter_.dump(folder, roomFile);
            } catch (const std::exception& error) {
                if (options_.once) throw;
                logWarning("{}", error.what());
            }
        });
    }

    void start(Job job, double now, std::function<void()> work) {
        job_ = job;
        jobStart_ = now;
        worker_.start(std::move(work));
    }

    void collect(double now) {
        worker_.collect();
        if (job_ == Job::Frame) reporter_.noteFrame(painter_.present(now), recordMs_, now);
    }

    void report(double now) {
        const bool stuck = worker_.busy() && job_ == Job::Frame && now - jobStart_ > kStuckSeconds;
        reporter_.update({painter_.healthy() && !stuck, dashboard_, painter_.owes() || !hasSpec_}, now,
                         motionTime(now));
        reporter_.logStatusIfDue(masks_ ? masks_->summary() : "0", now);
    }

    void sleep() {
        const double now = steadySeconds();
        const room::Feed* feed = feedInReach();
        const bool idle = !worker_.busy();
        double wake = std::min(now + kNapSeconds, stopAt());
        if (feed != nullptr) wake = std::min(wake, feed->deadline(now));
        if (idle && showing()) wake = std::min(wake, clock_.due());

        sources_ = {{{signals_.descriptor()},
                     {worker_.descriptor()},
                     {watch_ && idle ? watch_->descriptor() : -1},
                     {feed != nullptr ? feed->descriptor() : -1},
                     {runtime_ ? runtime_->processes()[0].ended.get() : -1},
                     {runtime_ ? runtime_->processes()[1].ended.get() : -1}}};
        for (pollfd& source : sources_) source.events = POLLIN;
        const timespec wait{0, static_cast<long>(std::max(wake - now, 0.0) * 1e9)};
        ::ppoll(sources_.data(), sources_.size(), &wait, nullptr);
    }

    // Glass Shell hears first, so that its own glass is back before the overlays go.
    void finish(bool gpuWorks) {
        if (options_.bench && !options_.once) {
            if (worker_.busy()) collect(steadySeconds());
            logInfo("{}", reporter_.benchSummary());
        }
        const double now = steadySeconds();
        reporter_.writeAtExit(now, motionTime(now));
        worker_.collect();
        if (gpuWorks && backdrop_.unsaved()) backdrop_.save();
    }

    const Options& options_;
    const Signals& signals_;
    std::optional<Spec> nextSpec_;
    std::optional<SpecWatch> watch_;
    Warnings warnings_;

    std::unique_ptr<steamvr::Runtime> runtime_;
    Scene scene_;
    std::unique_ptr<Panels> panels_;  // Null over a test backdrop, like the next.
    std::unique_ptr<Masks> masks_;
    Geometry geometry_;
    std::optional<Follower> follower_;

    std::unique_ptr<gpu::Device> device_;
    Disconnection disconnection_{runtime_};
    Backdrop backdrop_;
    Painter painter_;
    double start_;
    Reporter reporter_;
    FrameClock clock_;

    std::array<pollfd, kSources> sources_{};
    bool dashboard_ = false;
    bool opened_ = false;
    bool hasSpec_ = false;
    bool newLayout_ = false;
    bool loseOverlays_ = false;
    bool dumpAsked_ = false;
    bool drawnForDump_ = false;
    double dumpAt_ = room::kNever;
    double nextSave_;
    double nextPlacing_ = 0;
    double nextEyes_ = 0;

    Job job_ = Job::Frame;
    double jobStart_ = 0;
    double recordMs_ = 0;
    Worker worker_;  // Last, so that its job ends before anything that it uses does.
};

}  // namespace

int runSession(const Options& options) {
    const Signals signals;
    if (!options.standalone()) exitOnUnheededStop(kStopSeconds);
    if (!options.orphanOk) stopWithParent();

    const bool usualOut = options.out.empty() && !options.standalone();
    const Path out = usualOut ? sharedFile(options.keyPrefix, "out.json") : options.out;
    const Descriptor outLock = out.empty() ? Descriptor() : takeLock(out.string() + ".lock");
    const Descriptor keyLock =
        options.standalone() ? Descriptor() : takeLock(prefixLockFile(options.keyPrefix));
    return Session(options, signals, out).run();
}

}  // namespace fl::glassd
