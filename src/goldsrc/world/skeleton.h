// Poses a studio model's bones, for drawing it, for its attachments and for shooting it. Nothing allocates.
#pragma once

#include <array>

#include "goldsrc/formats/studio.h"
#include "goldsrc/world/trace.h"

namespace fl::world {

// An entity's animation fields. Any values are safe: those out of range are clamped, and a sequence that the
// model lacks counts as the first.
struct Animation {
    int sequence = 0;
    float frame = 0;                     // In the sequence's frames: see frameOf.
    std::array<float, 4> controllers{};  // 0 to 255.
    std::array<float, 2> blending{};     // 0 to 255.
    float mouth = 0;                     // 64 is fully open.
};

// One pose for each of the model's bones. The rest are not touched.
using Bones = std::array<Pose, goldsrc::kMaxBones>;

const goldsrc::Sequence& sequenceOf(const goldsrc::StudioModel& model, int sequence);

// An entity's `frame` runs from 0 to 256 over a sequence. This is the frame that it means after a further
// `seconds` at the normal rate, wrapped if the sequence loops and held at its end if not.
float frameOf(const goldsrc::Sequence& sequence, float entityFrame, float seconds = 0);

// A studio model's pitch is the opposite of a brush's or a view's.
Pose studioPose(const Placement& placement);

// Each bone relative to its parent.
void sampleBones(const goldsrc::StudioModel& model, const Animation& animation, Bones& bones);

// Moves sampled `bones` by `weight` of the way to `other`, to fade from one sequence into the next.
void blendBones(const goldsrc::StudioModel& model, Bones& bones, const Bones& other, float weight);

// Turns sampled bones into poses in the space that `root` is in.
void chainBones(const goldsrc::StudioModel& model, const Pose& root, Bones& bones);

// sampleBones, then chainBones.
void poseBones(const goldsrc::StudioModel& model, const Animation& animation, const Pose& root, Bones& bones);

// These take chained bones.
inline Vec3 positionOf(const goldsrc::Attachment& attachment, const Bones& bones) {
    return bones[attachment.bone] * attachment.position;
}

// The nearest hit on any hitbox, each grown by the mover's half size.
Trace traceHitboxes(const goldsrc::StudioModel& model, const Bones& bones, const Box& mover, Vec3 start,
                    Vec3 end);

}  // namespace fl::world
