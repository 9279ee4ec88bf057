// A game's HUD is dim light, added to a monitor's picture. In a headset it has to be read over anything.
#pragma once

#include <map>

#include "lambdavr/game/client/hud/canvas.h"

namespace fl::hud {

// Premultiplied. Over white it leaves 10 levels of 255.
constexpr Vec4 kPlate(0.012f, 0.014f, 0.02f, 0.96f);

// With as much white as it needs to stand out on a plate.
Vec3 lightened(Vec3 colour);

// An icon without its dark margin, in texels.
struct LitPart {
    IVec2 corner;
    IVec2 size;
    float gain = 1;  // What makes it bright, from 1 to 4.
};

LitPart litPartOf(const goldsrc::IndexedImage& image, IVec2 corner, IVec2 size);

// For a quad that adds. A tint cannot brighten it, but adding it again can.
void addWithGain(std::vector<scene::Quad>& quads, scene::Quad quad, float gain);

// It remembers the gains of icons, so it must not outlast the level's sprites.
class Legibility {
public:
    // Brightens what adds on the canvas, and puts a plate under each group of that. Both follow a fade.
    void apply(Canvas& canvas, IVec2 size);

private:
    float gainOf(const scene::Quad& quad);

    std::map<std::pair<const goldsrc::IndexedImage*, std::array<int, 4>>, float> gains_;
};

}  // namespace fl::hud
