// Builds a smooth studio model out of tubes whose girth varies along them.
#pragma once

#include <span>

#include "goldsrc/formats/model_cache.h"

namespace fl::hands {

enum class Paint { Rubber, Pad, Plate, Accent, Lens };

// A cross-section. Give one twice for a sharp edge.
struct Ring {
    float x = 0;
    float radius = 0;
    float light = 1;  // Less in a crease or a hollow, which the game's one light would not darken.
};

struct Tube {
    Paint paint = Paint::Rubber;
    int bone = 0;
    Pose pose{};           // In the bone's frame. The tube runs along x.
    Vec2 girth{1};         // Scales the radius along y and z.
    float squareness = 0;  // From 0, an ellipse, to nearly 1, a rectangle.
};

class Loft {
public:
    void add(const Tube& tube, std::span<const Ring> rings);

    // From x = 0 to `length`, with a dome beyond each end.
    void addRounded(const Tube& tube, float length, float startRadius, float endRadius, float domeLength);

    // Gives `model` its meshes and textures.
    goldsrc::ModelPtr finish(std::string name, goldsrc::StudioModel model) const;

private:
    std::array<goldsrc::StudioMesh, 2> meshes_;  // The lit one, and the one that shines.
};

}  // namespace fl::hands
