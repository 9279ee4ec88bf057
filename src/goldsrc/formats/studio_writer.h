// Makes MDL files: the stand-in for a missing model, the built-in game's models, and those of tests.
#pragma once

#include "goldsrc/formats/studio.h"

namespace fl::goldsrc {

struct KeyframeId {
    int sequence = 0;
    int blend = 0;
    int bone = 0;
    int frame = 0;
};

// How far each channel of a bone is from its rest.
using Keyframe = std::array<float, kChannelCount>;
using Animator = std::function<Keyframe(const KeyframeId&)>;

// Ignores `files`, the bones' scales and the sequences' offsets, which are the writer's to choose.
// Without an animator, every sequence stays at rest.
Bytes writeStudioModel(const StudioModel& model, const Animator& animator = {});

// Each side shows the texels from (0, 0) to `textureSize`.
void addBox(StudioMesh& mesh, const Box& box, int bone, Vec2 textureSize);

// One bone, one box with its hitbox, and one still sequence.
StudioModel boxModel(const Box& box, const IndexedImage& skin);

}  // namespace fl::goldsrc
