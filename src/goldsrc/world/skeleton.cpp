#include "goldsrc/world/skeleton.h"

#include <algorithm>
#include <cmath>

namespace fl::world {
namespace {

using goldsrc::kChannelCount;
using goldsrc::Sequence;
using goldsrc::StudioModel;

// Unlike std::clamp, turns NaN into 0.
float clampTo(float value, float most) {
    return value > 0 ? std::min(value, most) : 0;
}

// In units or radians.
float valueOf(const goldsrc::BoneController& controller, const Animation& animation) {
    float value = 0;
    if (controller.input == goldsrc::kMouthInput) {
        value = glm::mix(controller.start, controller.end, clampTo(animation.mouth / 64, 1));
    } else if (const float input = animation.controllers[controller.input]; controller.wraps) {
        value = controller.start + clampTo(input, 256) * (360.0f / 256);
    } else {
        value = glm::mix(controller.start, controller.end, clampTo(input / 255, 1));
    }
    return controller.turns ? glm::radians(value) : value;
}

Pose mixPoses(const Pose& a, const Pose& b, float weight) {
    return {glm::slerp(a.orientation, b.orientation, weight), glm::mix(a.position, b.position, weight)};
}

// Where in a sequence a model is.
struct Moment {
    const StudioModel& model;
    const Animation& animation;
    const Sequence& sequence;
    int frame;
    float toNextFrame;

    Pose boneInBlend(int index, int blend) const {
        const goldsrc::Bone& bone = model.bones[index];
        const auto keys = model.keysAt(sequence, blend, index, frame);
        std::array<Vec3, 2> current;  // The position, then the angles.
        std::array<Vec3, 2> next;
        for (int channel = 0; channel < kChannelCount; ++channel) {
            float rest = bone.rest[channel];
            if (bone.controllers[channel] >= 0)
                rest += valueOf(model.controllers[bone.controllers[channel]], animation);
            current[channel / 3][channel % 3] =
                rest + static_cast<float>(keys[channel].current) * bone.scale[channel];
            next[channel / 3][channel % 3] =
                rest + static_cast<float>(keys[channel].next) * bone.scale[channel];
        }

        Pose pose{Quat(current[1]), glm::mix(current[0], next[0], toNextFrame)};
        if (toNextFrame > 0 && next[1] != current[1]) {
            pose.orientation = glm::slerp(pose.orientation, Quat(next[1]), toNextFrame);
        }
        return pose;
    }

    // Two blends lie along the first blending value, and four make a square with the second.
    Pose bone(int index) const {
        if (sequence.blendCount == 1) return boneInBlend(index, 0);
        const auto row = [&](int first) {
            return mixPoses(boneInBlend(index, first), boneInBlend(index, first + 1),
                            clampTo(animation.blending[0] / 255, 1));
        };
        return sequence.blendCount == 4 ? mixPoses(row(0), row(2), clampTo(animation.blending[1] / 255, 1))
                                        : row(0);
    }
};

}  // namespace

const Sequence& sequenceOf(const StudioModel& model, int sequence) {
    return model.sequences[static_cast<size_t>(sequence) < model.sequences.size() ? sequence : 0];
}

float frameOf(const Sequence& sequence, float entityFrame, float seconds) {
    const auto last = static_cast<float>(sequence.frameCount - 1);
    float frame = entityFrame * last / 256 + seconds * sequence.framesPerSecond;
    // A loop's last frame repeats its first.
    if (sequence.loops && last > 0) frame -= last * std::floor(frame / last);
    return clampTo(frame, last);
}

Pose studioPose(const Placement& placement) {
    return {orientationOf(placement.angles * Vec3(-1, 1, 1)), placement.origin};
}

void sampleBones(const StudioModel& model, const Animation& animation, Bones& bones) {
    const Sequence& sequence = sequenceOf(model, animation.sequence);
    const float frame = clampTo(animation.frame, static_cast<float>(sequence.frameCount - 1));
    const Moment moment{model, animation, sequence, static_cast<int>(frame), frame - std::floor(frame)};
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) bones[bone] = moment.bone(bone);
    for (int axis = 0; axis < 3; ++axis) {
        if (sequence.motionAxes[axis]) bones[sequence.motionBone].position[axis] = 0;
    }
}

void blendBones(const StudioModel& model, Bones& bones, const Bones& other, float weight) {
    for (size_t bone = 0; bone < model.bones.size(); ++bone)
        bones[bone] = mixPoses(bones[bone], other[bone], weight);
}

[[gnu::flatten]] void chainBones(const StudioModel& model, const Pose& root, Bones& bones) {
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        const int parent = model.bones[bone].parent;
        bones[bone] = (parent < 0 ? root : bones[parent]) * bones[bone];
    }
}

void poseBones(const StudioModel& model, const Animation& animation, const Pose& root, Bones& bones) {
    sampleBones(model, animation, bones);
    chainBones(model, root, bones);
}

Trace traceHitboxes(const StudioModel& model, const Bones& bones, const Box& mover, Vec3 start, Vec3 end) {
    const Vec3 half = mover.size() / 2.0f;
    Trace nearest{.end = end, .inOpen = true};
    for (const goldsrc::Hitbox& hitbox : model.hitboxes) {
        const Pose& bone = bones[hitbox.bone];
        const Pose toBone = bone.inverse();
        const Vec3 reach = glm::abs(toBone.orientation * Vec3(half.x, 0, 0)) +
                           glm::abs(toBone.orientation * Vec3(0, half.y, 0)) +
                           glm::abs(toBone.orientation * Vec3(0, 0, half.z));
        const Trace trace = traceBox(hitbox.bounds, {}, {-reach, reach}, toBone * start, toBone * end);
        if (!trace.startSolid && trace.fraction >= nearest.fraction) continue;

        const bool startedInside = nearest.startSolid;
        nearest = trace;
        nearest.startSolid = trace.startSolid || startedInside;
        nearest.hitGroup = hitbox.group;
        nearest.end = trace.fraction == 1 ? end : start + (end - start) * trace.fraction;
        nearest.plane.normal = bone.orientation * trace.plane.normal;
        nearest.plane.distance += glm::dot(nearest.plane.normal, bone.position);
    }
    return nearest;
}

}  // namespace fl::world
