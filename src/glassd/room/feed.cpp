#include "glassd/room/feed.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"

namespace fl::room {
namespace {

constexpr double kPoseSeconds = 0.012;  // A little over the camera's period, whose frames also bring poses.
constexpr double kMaskSeconds = 0.25;
constexpr double kShotPatienceSeconds = 0.7;
constexpr double kStreamPatienceSeconds = 2;
constexpr double kRetrySeconds = 5;

// About three degrees or five centimetres. Less than that brings nothing new into view.
constexpr float kHeadMovedRadians = 0.05f;

// Less smears a moving hand. Shots are rare, so each counts for more.
constexpr float kStreamWeight = 0.45f;
constexpr float kShotWeight = 0.6f;

}  // namespace

Feed::Feed(FeedOptions options, Surroundings& surroundings)
    : options_(std::move(options)), surroundings_(surroundings), pacing_(options_.idleHz) {
    sighting_.calibration = options_.calibration;
}

void Feed::noteDashboardChange(double now) {
    panelsSettled_ = now + kDashboardFadeSeconds;
    notePanelChange();
}

double Feed::deadline(double now) const {
    if (camera_) return lastService_ + kPoseSeconds;
    return std::max({pacing_.streams(now) ? now : pacing_.nextShot(), retryAt_, panelsSettled_});
}

const Sighting* Feed::service(double now) {
    if (camera_) {
        counts_.attachedSeconds += now - lastService_;
        if (streaming_) counts_.streamSeconds += now - lastService_;
    }
    lastService_ = now;

    bool sighted = false;
    try {
        attachIfDue(now);
        if (camera_ || pacing_.attention() != Attention::Hidden) watchHead(now);
        if (!camera_) return nullptr;

        bool gotFrame = false;
        camera_->take([&](const CameraFrame& frame) {
            ++counts_.frames;
            lastFrame_ = now;
            failure_.clear();
            // Without a pose from the moment that it was taken, it is no answer to a shot.
            gotFrame = now - options_.calibration.latencySeconds > attachedAt_;
            sighted = gotFrame && use(frame, now);
        });
        detachIfDone(now, gotFrame);
    } catch (const Error& error) {
        giveUp(error.what(), now);
    }
    return sighted ? &sighting_ : nullptr;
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
    if (camera_ || now < deadline(now)) return;
    camera_ = options_.openCamera();
    streaming_ = pacing_.streams(now);
    attachedAt_ = lastFrame_ = now;
    if (!streaming_) ++counts_.shots;
}

bool Feed::use(const CameraFrame& frame, double now) {
    if (now < nextUse_) return false;
    nextUse_ = std::max(nextUse_ + 1 / options_.streamHz, now);

    const double taken = now - options_.calibration.latencySeconds;
    const std::optional<Pose> eye = poses_.at(taken);
    const bool placed = eye && taken >= panelsSettled_ && masksKnown(now);
    if (placed) reduce(frame, sighting_.picture);
    if (!placed || isBlack(sighting_.picture)) {
        ++counts_.skipped;
        return false;
    }
    sighting_.eye = *eye;
    sighting_.seconds = taken;
    sighting_.weight = streaming_ ? kStreamWeight : kShotWeight;
    cutOut(*masks_, sighting_);

    if (Glimpse glimpse(sighting_); glimpse.differsFrom(lastChange_)) {
        lastChange_ = std::move(glimpse);
        pacing_.noteChange(now);
    } else if (shiftBetween(glimpse.eye(), lastChange_.eye()) > kHeadMovedRadians / 4) {
        lastChange_ = std::move(glimpse);  // The farther apart two glimpses are, the less they can tell.
    }
    return true;
}

bool Feed::masksKnown(double now) {
    if (now - masksTaken_ >= kMaskSeconds) {
        masks_ = surroundings_.locateMasks();
        masksTaken_ = now;
    }
    return masks_.has_value();
}

void Feed::detachIfDone(double now, bool gotFrame) {
    const bool wasStreaming = std::exchange(streaming_, pacing_.streams(now));
    if (now - lastFrame_ > (streaming_ ? kStreamPatienceSeconds : kShotPatienceSeconds)) {
        fail("the camera sends no frames");
    }
    if (streaming_ || !(gotFrame || wasStreaming)) return;
    camera_.reset();
    pacing_.noteLook(now);
}

void Feed::giveUp(const std::string& cause, double now) {
    camera_.reset();
    pacing_.noteLook(now);
    retryAt_ = now + kRetrySeconds;
    if (std::exchange(failure_, cause) != cause)
        logWarning("feed: {}; trying again every {} s", cause, kRetrySeconds);
}

std::string Feed::state() const {
    if (!failure_.empty()) return "failed: " + failure_;
    if (!camera_) return "standby";
    return (streaming_ ? "live " : "shot ") + camera_->method();
}

}  // namespace fl::room
