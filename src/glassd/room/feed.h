// Turns the passthrough camera into sightings of the room, attaching to it no more than is worth it.
// It has no thread and no clock: the owner's loop waits on descriptor() and deadline(), and calls service().
#pragma once

#include <functional>

#include "glassd/room/camera.h"
#include "glassd/room/pacing.h"
#include "glassd/room/pose_history.h"
#include "glassd/room/survey.h"

namespace fl::room {

// What the feed asks of SteamVR, and only when it needs to know.
class Surroundings {
public:
    virtual ~Surroundings() = default;

    // Where an eye is now, in standing space. Empty while the headset is not tracked.
    virtual std::optional<Pose> locateEye(int eye) = 0;

    // Every panel on show, where it is now, with its margin. Empty if one that has glass cannot be placed:
    // then no frame is used.
    virtual std::optional<std::vector<Mask>> locateMasks() = 0;

    virtual bool headsetAsleep() = 0;
};

// One way to the headset's view.
struct Route {
    std::string name;
    std::function<std::unique_ptr<Camera>()> open;
    bool usesGpu = false;
};

struct FeedOptions {
    std::vector<Route> routes;  // The best first.
    Calibration calibration;
    double streamHz = 10;  // The most frames a second to use.
    double idleHz = 0.2;
};

// All since the start.
struct FeedCounts {
    uint64_t frames = 0;   // Fresh ones that the camera delivered.
    uint64_t skipped = 0;  // Of those: flat, or taken while the pose or the panels were not known.
    uint64_t shots = 0;
    double streamSeconds = 0;
    double attachedSeconds = 0;  // Shots included.
};

class Feed {
public:
    Feed(FeedOptions options, Survey survey, Surroundings& surroundings);

    void setAttention(Attention attention, double now) { pacing_.setAttention(attention, now); }

    // The dashboard has opened or closed, so panels are fading: no frame of the next 0.4 s is used.
    void noteDashboardChange(double now) { panelsSettled_ = now + kDashboardFadeSeconds; }

    // If so, service() must wait while another thread uses the GPU's queue.
    bool usesGpu() const { return options_.routes[route_].usesGpu; }

    // -1 while detached. It changes with each attachment.
    int descriptor() const { return camera_ ? camera_->descriptor() : -1; }

    // The time by which service() must be called again, or kNever.
    double deadline(double now) const;

    // Call it at the deadline, when the descriptor is readable, with each look at the head while glass shows,
    // and now and then in any case. Returns a new sighting, valid until the next call, or null. A failing
    // route is logged, and tried again after the others.
    const Sighting* service(double now);

    // "standby", "asleep", "live image", "shot mmap x2", "failed: reason" and so on.
    std::string state() const;

    // The name of the route that frames come by, or "none".
    std::string source() const;
    const FeedCounts& counts() const { return counts_; }

private:
    struct Failure {
        std::string cause;  // Empty once the route has given a frame again.
        double seconds = -kNever;
        double retryAt = -kNever;
    };

    enum class Outcome { Nothing, Sighted, Unplaced };

    void watchHead(double now);
    void attachIfDue(double now);
    Outcome take(double now);
    Outcome use(double taken, double now);
    void locateMasks(double now);
    void detachIfDone(double now, Outcome outcome);
    void giveUp(const std::string& cause, double now, double retrySeconds);

    FeedOptions options_;
    Survey survey_;
    Surroundings& surroundings_;
    Pacing pacing_;
    PoseHistory poses_;

    size_t route_ = 0;
    std::optional<size_t> workingRoute_;
    std::vector<Failure> failures_;  // One for each route.
    bool asleep_ = false;

    std::unique_ptr<Camera> camera_;
    bool streaming_ = false;
    double lastService_ = 0;
    double nextUse_ = -kNever;

    // Neither counts the time that our own work takes.
    double attachedSeconds_ = 0;
    double silentSeconds_ = 0;

    double panelsSettled_ = -kNever;
    double masksTaken_ = -kNever;
    std::optional<std::vector<Mask>> masks_;

    Sighting sighting_;
    std::optional<Pose> restingHead_;
    FeedCounts counts_;
};

}  // namespace fl::room
