// Monsters move and turn only when they think, about ten times a second. This spreads each such step over
// the frames until the next, and fades from one sequence into another.
#pragma once

#include "goldsrc/abi/state.h"
#include "goldsrc/world/skeleton.h"

namespace fl::client {

class Motion {
public:
    // Call for every frame in which the entity is there. `model` is null unless it is a studio model.
    void update(const abi::EntityState& entity, const goldsrc::StudioModel* model, double time);

    world::Placement placement() const;
    const world::Animation& animation() const { return animation_; }

    // The previous sequence, and when it began to fade, or 0.
    const world::Animation& fading() const { return fading_; }
    double fadeStart() const;

    // Each bone relative to its parent. At a `mouth` of 64 it is fully open.
    void sampleBones(const goldsrc::StudioModel& model, float mouth, world::Bones& bones) const;

private:
    // The origin, the angles, four controllers and two blends.
    using Channels = std::array<float, 12>;

    void beginStep(const abi::EntityState& entity, const goldsrc::StudioModel& model, const Channels& now);
    void animate(const abi::EntityState& entity, const goldsrc::StudioModel& model);

    bool started_ = false;
    double time_ = 0;
    float thinkTime_ = 0;
    Channels actual_{};
    Channels shown_{};
    Vec3 carried_;  // The last frame's move, if no think made it: a fall, or a ride on a train.

    // What is shown trails the truth by `lag_` at the start of a step, and by nothing at its end.
    Channels lag_{};
    double stepStart_ = 0;
    float stepSeconds_ = 1;

    world::Animation animation_;
    world::Animation fading_;  // The previous sequence, held where it stopped.
    double fadeEnd_ = 0;
};

}  // namespace fl::client
