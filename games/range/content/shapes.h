// Builds a model out of boxes and cylinders, each in one of a few paints.
#pragma once

#include "goldsrc/formats/studio_writer.h"

namespace fl::range {

enum class Paint { Amber, Steel, Coal, Red, Wood };

class Shapes {
public:
    // All lengths are multiplied by `scale`.
    explicit Shapes(float scale = 1) : scale_(scale) {}

    void box(Paint paint, int bone, const Box& box);

    // `half` leads from the centre to one end.
    void cylinder(Paint paint, int bone, Vec3 centre, Vec3 half, float radius, int sides = 20);

    // Gives `model` its meshes and textures, and returns the file.
    Bytes finish(goldsrc::StudioModel model, const goldsrc::Animator& animator = {}) const;

private:
    goldsrc::StudioMesh& meshFor(Paint paint);

    float scale_;
    std::vector<Paint> paints_;  // Of each mesh.
    std::vector<goldsrc::StudioMesh> meshes_;
};

}  // namespace fl::range
