#include "glassd/room/feed.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "glassd/room/picture.h"

namespace fl::room {
namespace {

constexpr double kPoseSeconds = 0.012;  // A little over the camera's period, whose frames also bring poses.

// While glass shows, the owner's looks at the head come sooner than this, and spare us wake-ups of our own.
constexpr double kShowingPoseSeconds = 0.03;

constexpr double kShotPatienceSeconds = 0.7;
constexpr double kStreamPatienceSeconds = 2;
constexpr double kRetrySeconds = 5;
constexpr double kRetryAfterSilenceSeconds = 1;  // A headset may doze without SteamVR saying so.
constexpr double kReturnSeconds = 15;            // From a route that works to a better one that has failed.

// A panel may still be in a frame where it was this long ago.
constexpr double kMaskLingersSeconds = 0.35;

// About three degrees or five centimetres. Less than that brings nothing new into view.
constexpr float kHeadMovedRadians = 0.05f;

}  // namespace

Feed::Feed(FeedOptions options, Survey survey, Surroundings& surroundings)
    : options_(std::move(options)),
      survey_(std::move(survey)),
      surroundings_(surroundings),
      pacing_(options_.idleHz),
      failures_(options_.routes.size()) {
    sighting_.calibration = options_.calibration;
}

double Feed::deadline(double now) const {
    if (asleep_) return kNever;
    if (!camera_)
        return std::max(
            {pacing_.streams(now) ? now : pacing_.nextShot(), failures_[route_].retryAt, panelsSettled_});
    const bool rides = pacing_.attention() != Attention::Hidden && descriptor() < 0;
    return lastService_ + (rides ? kShowingPoseSeconds : kPoseSeconds);
}

const Sighting* Feed::service(double now) {
    const double passed = now - std::exchange(lastService_, now);
    if (camera_) {
        counts_.attachedSeconds += passed;
        if (streaming_) counts_.streamSeconds += passed;
        const double waited = camera_->busy() ? 0 : std::min(passed, 2 * kShowingPoseSeconds);
        attachedSeconds_ += waited;
        silentSeconds_ += waited;
    }

    Outcome outcome = Outcome::Nothing;
    try {
        attachIfDue(now);
        if (camera_ || pacing_.attention() != Attention::Hidden) watchHead(now);
        if (camera_) {
            outcome = take(now);
            detachIfDone(now, outcome);
        }
    } catch (const Error& error) {
        giveUp(error.what(), now, kRetrySeconds);
    }
    if (workingRoute_ == route_ && route_ > 0 && now >= failures_.front().seconds + kReturnSeconds) {
        camera_.reset();
        route_ = 0;
    }
    return outcome == Outcome::Sighted ? &sighting_ : nullptr;
}

void Feed::watchHead(double now) {
    const std::optional<Pose> eye = surroundings_.locateEye(options_.calibration.eye);
    if (!eye) return;
    poses_.add(now, *eye);
    if (restingHead_ && shiftBetween(*restingHead_, *eye) < kHeadMovedRadians) return;
    restingHead_ = eye;
    pacing_.noteChange(now);
}

void Feed::attachIfDue(double now) {
    if (camera_ || (!asleep_ && now < deadline(now))) return;
    asleep_ = surroundings_.headsetAsleep();
    if (asleep_ || now < deadline(now)) return;
    camera_ = options_.routes[route_].open();
    streaming_ = pacing_.streams(now);
    attachedSeconds_ = silentSeconds_ = 0;
    locateMasks(now);
    if (!streaming_) ++counts_.shots;
}

Feed::Outcome Feed::take(double now) {
    const bool wanted = now >= nextUse_;
    const std::optional<double> came = camera_->take(now, wanted ? &sighting_.picture : nullptr);
    if (!came) return Outcome::Nothing;
    ++counts_.frames;
    silentSeconds_ = 0;
    failures_[route_].cause.clear();
    workingRoute_ = route_;
    return wanted ? use(*came - options_.calibration.latencySeconds, now) : Outcome::Nothing;
}

Feed::Outcome Feed::use(double taken, double now) {
    const auto skip = [this](Outcome outcome) {
        ++counts_.skipped;
        return outcome;
    };
    const std::optional<Pose> eye = poses_.at(taken);
    if (!eye || taken < panelsSettled_) return skip(Outcome::Nothing);
    const double period = 1 / options_.streamHz;
    nextUse_ = std::max(nextUse_ + period, now + period / 2);

    sighting_.eye = *eye;
    sighting_.seconds = taken;
    if (masks_ && now - masksTaken_ < kMaskLingersSeconds) cutOut(*masks_, sighting_);
    locateMasks(now);
    if (!masks_) return skip(Outcome::Unplaced);
    cutOut(*masks_, sighting_);
    if (isFlat(sighting_.picture)) return skip(Outcome::Nothing);

    if (survey_.judge(sighting_)) pacing_.noteChange(now);
    return Outcome::Sighted;
}

void Feed::locateMasks(double now) {
    masks_ = surroundings_.locateMasks();
    masksTaken_ = now;
}

// A shot waits for a frame that it can use, as the first few may be black.
void Feed::detachIfDone(double now, Outcome outcome) {
    if (camera_->busy()) return;
    const bool wasStreaming = std::exchange(streaming_, pacing_.streams(now));
    const double patience = wasStreaming ? kStreamPatienceSeconds : kShotPatienceSeconds;
    const bool silent = silentSeconds_ > patience;
    if (silent && !surroundings_.headsetAsleep())
        return giveUp("the camera sends no frames", now, kRetryAfterSilenceSeconds);
    if (!silent &&
        (streaming_ || (!wasStreaming && outcome == Outcome::Nothing && attachedSeconds_ <= patience)))
        return;
    camera_.reset();
    pacing_.noteLook(now);
}

void Feed::giveUp(const std::string& cause, double now, double retrySeconds) {
    camera_.reset();
    if (workingRoute_ == route_) workingRoute_.reset();
    if (std::exchange(failures_[route_], {cause, now, now + retrySeconds}).cause != cause)
        logWarning("feed ({}): {}", options_.routes[route_].name, cause);
    route_ = std::ranges::min_element(failures_, {}, &Failure::retryAt) - failures_.begin();
    if (failures_[route_].retryAt > now) pacing_.noteLook(now);
}

std::string Feed::state() const {
    if (asleep_) return "asleep";
    std::string causes;
    for (const Failure& failure : failures_) {
        if (failure.cause.empty())
            return camera_ ? (streaming_ ? "live " : "shot ") + camera_->method() : "standby";
        causes += (causes.empty() ? "failed: " : "; ") + failure.cause;
    }
    return causes;
}

std::string Feed::source() const {
    return workingRoute_ ? options_.routes[*workingRoute_].name : "none";
}

}  // namespace fl::room
