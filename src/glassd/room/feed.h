// Turns the passthrough camera into sightings of the room, attaching to it no more than is worth it.
// It has no thread and no clock: the owner's loop waits on descriptor() and deadline(), and calls service().
#pragma once

#include "glassd/room/camera.h"
#include "glassd/room/pacing.h"
#include "glassd/room/pose_history.h"
#include "glassd/room/sighting.h"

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
};

struct FeedOptions {
    std::function<std::unique_ptr<Camera>()> openCamera;
    Calibration calibration;
    double streamHz = 60;  // The most frames a second to use while streaming.
    double idleHz = 0.2;
};

// All since the start.
struct FeedCounts {
    uint64_t frames = 0;   // Fresh ones that the camera delivered.
    uint64_t skipped = 0;  // Of those: black, or taken while the pose or the panels were not known.
    uint64_t shots = 0;
    double streamSeconds = 0;
    double attachedSeconds = 0;  // Shots included.
};

class Feed {
public:
    Feed(FeedOptions options, Surroundings& surroundings);

    void setAttention(Attention attention, double now) { pacing_.setAttention(attention, now); }

    // The dashboard has opened or closed, so panels are fading: no frame of the next 0.4 s is used.
    void noteDashboardChange(double now);

    // A panel has come, gone or moved: the masks are asked for again before another frame is used.
    void notePanelChange() { masksTaken_ = -kNever; }

    // -1 while detached. It changes with each attachment.
    int descriptor() const { return camera_ ? camera_->descriptor() : -1; }

    // The time by which service() must be called again, or kNever.
    double deadline(double now) const;

    // Call it at the deadline, when the descriptor is readable, and with each look at the head while glass
    // shows. Returns a new sighting, valid until the next call, or null. A failing camera is logged and tried
    // again.
    const Sighting* service(double now);

    // "standby", "live mmap x2", "shot read", "failed: reason" and so on.
    std::string state() const;
    const FeedCounts& counts() const { return counts_; }

private:
    void watchHead(double now);
    void attachIfDue(double now);
    bool use(const CameraFrame& frame, double now);
    bool masksKnown(double now);
    void detachIfDone(double now, bool gotFrame);
    void giveUp(const std::string& cause, double now);

    FeedOptions options_;
    Surroundings& surroundings_;
    Pacing pacing_;
    PoseHistory poses_;

    std::unique_ptr<Camera> camera_;
    bool streaming_ = false;
    double attachedAt_ = 0;
    double lastService_ = 0;
    double lastFrame_ = 0;  // Or the attachment, if that is later.
    double nextUse_ = -kNever;
    double retryAt_ = -kNever;
    std::string failure_;

    double panelsSettled_ = -kNever;
    double masksTaken_ = -kNever;
    std::optional<std::vector<Mask>> masks_;

    Sighting sighting_;
    Glimpse lastChange_;
    std::optional<Pose> restingHead_;
    FeedCounts counts_;
};

}  // namespace fl::room
