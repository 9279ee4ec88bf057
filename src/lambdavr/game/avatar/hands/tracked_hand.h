// One hand over the last moments. It is remembered on the stage, so walking and turning add nothing to its
// speed.
#pragma once

#include <deque>

#include "core/input/input.h"
#include "lambdavr/game/client/entities/held.h"
#include "lambdavr/link/scene/rig.h"

namespace fl::hands {

// At the controller's grip and along its aim, tilted up by `pitchDegrees`. Empty while it is not tracked.
std::optional<Pose> poseOf(const input::Hand& hand, float pitchDegrees);

class TrackedHand {
public:
    explicit TrackedHand(input::Side side) : side_(side) {}

    void track(const std::optional<Pose>& onStage, double seconds);
    bool isTracked() const { return !samples_.empty(); }

    // These need a tracked hand.
    const Pose& onStage() const { return samples_[0].pose; }
    client::Fist fist(const scene::Rig& rig) const { return fistAt(rig, 0); }
    client::Fist previousFist(const scene::Rig& rig) const { return fistAt(rig, 1); }

    // Of a point in the fist's frame, in map units a second.
    Vec3 velocity(const scene::Rig& rig, Vec3 point) const { return velocityAt(rig, point, 0); }

    // The fastest of the last tenth of a second, because people let go after the peak of a throw.
    Vec3 throwVelocity(const scene::Rig& rig) const;

private:
    struct Sample {
        Pose pose;
        double time;
    };

    client::Fist fistAt(const scene::Rig& rig, size_t age) const;
    Vec3 velocityAt(const scene::Rig& rig, Vec3 point, size_t age) const;

    input::Side side_;
    double time_ = 0;
    std::deque<Sample> samples_;  // The newest first.
};

}  // namespace fl::hands
