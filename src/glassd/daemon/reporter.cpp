#include "glassd/daemon/reporter.h"

#include <algorithm>

#include "glassd/daemon/process.h"

namespace fl::glassd {
namespace {

constexpr double kHeartbeatSeconds = 1.9;  // Under the promised 2 s, although no wake-up is spent on it.
constexpr double kUndrawnSeconds = 0.5;
constexpr double kStatusLineSeconds = 5;

void average(double& mean, double sample) {
    mean = mean == 0 ? sample : glm::mix(mean, sample, 0.1);
}

}  // namespace

Reporter::Reporter(const Options& options, Path file, const Scene& scene, const Backdrop& backdrop,
                   double now)
    : options_(options),
      file_(std::move(file)),
      scene_(scene),
      backdrop_(backdrop),
      status_{.keyPrefix = options.keyPrefix},
      unannouncedSince_(now),
      loggedAt_(now) {}

void Reporter::noteLayout(double now) {
    if (!unannouncedSince_) unannouncedSince_ = now;
}

void Reporter::noteFrame(const Painter::Frame& frame, double cpuMs, double now) {
    if (frame.roomUpdated) ++status_.roomUpdates;
    if (frame.roomMs) average(status_.roomMs, *frame.roomMs);
    if (!frame.shown) return;
    ++status_.frames;
    lastFrame_ = recentFrames_.emplace_back(now);
    while (recentFrames_.front() < now - 1) recentFrames_.pop_front();
    average(cpuMs_, cpuMs);
    if (frame.glassMs) average(status_.gpuMs, *frame.glassMs);
    if (frame.glassMs && options_.bench) bench_.add(*frame.glassMs, gpuClockMHz());
}

void Reporter::update(const Health& health, double now, double motionTime) {
    // Until it is drawn, a layout would point the scene graph at empty texels.
    if (unannouncedSince_ && health.layoutPending && now < *unannouncedSince_ + kUndrawnSeconds) return;
    const bool news =
        unannouncedSince_ || health.healthy != status_.healthy || health.dashboard != status_.dashboard;
    if (!news && now < nextWrite_) return;

    unannouncedSince_.reset();
    status_.healthy = health.healthy;
    status_.dashboard = health.dashboard;
    nextWrite_ = now + kHeartbeatSeconds;
    try {
        if (!options_.once) write(now, motionTime);
        complaint_.clear();
    } catch (const Error& error) {
        complaint_.raise(error.what());
    }
}

void Reporter::writeAtExit(double now, double motionTime) {
    status_.exiting = true;
    write(now, motionTime);
}

void Reporter::write(double now, double motionTime) {
    if (file_.empty()) return;
    status_.now = {motionTime, unixSeconds()};
    status_.framesPerSecond = static_cast<double>(
        std::ranges::count_if(recentFrames_, [now](double time) { return time > now - 1; }));
    status_.secondsSinceSubmit = lastFrame_ ? now - *lastFrame_ : -1;
    if (const room::Feed* feed = backdrop_.feed()) {
        status_.feed = feed->state();
        status_.feedSource = feed->source();
    }
    writeFile(file_, asBytes(statusJson(status_, scene_)));
}

void Reporter::logStatusIfDue(std::string_view masks, double now) {
    const double seconds = now - loggedAt_;
    if (seconds < kStatusLineSeconds || options_.once) return;
    const auto rate = [&](auto count, auto before) { return static_cast<double>(count - before) / seconds; };

    size_t visible = 0;
    size_t slabs = 0;
    size_t ghosts = 0;
    size_t dropped = 0;
    std::string geometry;
    for (size_t index = 0; const glass::LiveSurface& live : scene_.liveGlass.surfaces()) {
        visible += live.description().visible ? 1 : 0;
        dropped += live.lastPacking().dropped.size();
        for (const glass::Atlas::Cell& cell : live.atlas().cells()) {
            slabs += cell.ghostUntil ? 0 : 1;
            ghosts += cell.ghostUntil > now ? 1 : 0;
        }
        geometry += fl::format("{}{}:{}", index > 0 ? "," : "", safeName(live.description().name),
                               scene_.placements[index].source);
        ++index;
    }

    const room::Feed* feed = backdrop_.feed();
    const room::FeedCounts counts = feed != nullptr ? feed->counts() : room::FeedCounts();
    logInfo(
        "dash={:d} surfaces={}/{} fps={:.1f} gpu={:.2f}ms cpu={:.2f}ms room={:.1f}/s ({:.2f}ms, {} skipped) "
        "feed={} {:.0f}/s source={} attached={:.0f}% known={:.0f}% lum={:.2f} env={:.2f} masks={} "
        "slabs={}+{} fading, {} dropped geo={}",
        status_.dashboard, visible, scene_.placements.size(), rate(status_.frames, logged_.frames),
        status_.gpuMs, cpuMs_, rate(status_.roomUpdates, logged_.roomUpdates), status_.roomMs,
        counts.skipped - loggedFeed_.skipped, feed != nullptr ? feed->state() : "off",
        rate(counts.frames, loggedFeed_.frames), feed != nullptr ? feed->source() : "none",
        100 * rate(counts.attachedSeconds, loggedFeed_.attachedSeconds), 100 * backdrop_.known(),
        backdrop_.seenLuminance(), backdrop_.luminance(), masks, slabs, ghosts, dropped, geometry);
    loggedAt_ = now;
    logged_ = status_;
    loggedFeed_ = counts;
}

}  // namespace fl::glassd
