// Builds a model out of boxes and cylinders, each in one of a few paints.
#pragma once

#include "goldsrc/formats/studio_writer.h"

namespace fl::range {

// A Lamp shines in the dark, and is out in the model's second skin. Jacket and Trousers take a player's
// colours.
enum class Paint { Amber, Steel, Coal, Red, Wood, Chalk, Teal, Lamp, Jacket, Trousers };

// From 0 to 1 through the sequence.
inline float progressOf(const goldsrc::StudioModel& model, const goldsrc::KeyframeId& id) {
    return static_cast<float>(id.frame) / static_cast<float>(model.sequences[id.sequence].frameCount - 1);
}

class Shapes {
public:
    // All lengths are multiplied by `scale`.
    explicit Shapes(float scale = 1) : scale_(scale) {}

    void box(Paint paint, int bone, const Box& box);

    // `half` leads from the centre to one end.
    void cylinder(Paint paint, int bone, Vec3 centre, Vec3 half, float radius, int sides = 20);

    void rod(Paint paint, int bone, Vec3 from, Vec3 to, float radius) {
        cylinder(paint, bone, (from + to) / 2.0f, (to - from) / 2.0f, radius, 10);
    }

    // Gives `model` its meshes and textures, and returns the file.
    Bytes finish(goldsrc::StudioModel model, const goldsrc::Animator& animator = {}) const;

private:
    goldsrc::StudioMesh& meshFor(Paint paint);

    float scale_;
    std::vector<Paint> paints_;  // Of each mesh.
    std::vector<goldsrc::StudioMesh> meshes_;
};

}  // namespace fl::range
