// Maps made in memory, where a test knows every texel: flat panels that face a viewer at the origin who looks
// along +x.
#pragma once

#include "lambdavr/link/scene/scene.h"

namespace fl::test {

using goldsrc::Rgb8;

goldsrc::IndexedImage filledImage(Rgb8 colour, int side = 16);

// The colours take turns from left to right. Black is the masked index.
goldsrc::IndexedImage stripedImage(std::initializer_list<Rgb8> colours, int side = 16);

struct LightLayer {
    uint8_t style = 0;
    Rgb8 colour;
};

struct Panel {
    float distance = 64;
    float halfSide = 128;
    int tiles = 1;                 // Faces along each side.
    std::vector<int> textures{0};  // The faces take turns. One texel is one unit, and s runs to the right.
    std::vector<LightLayer> light{{0, {191, 191, 191}}};  // This leaves textures as they are.
};

class FlatMap {
public:
    // Its kind follows from its name.
    int addTexture(std::string name, goldsrc::IndexedImage image);
    goldsrc::MapTexture& texture(int index) { return bsp_.textures[index]; }

    // The first is the world, and the others are brush models.
    void addPanel(const Panel& panel);

    // The world, the brush models, then `others`.
    std::shared_ptr<scene::Assets> assets(std::vector<goldsrc::ModelPtr> others = {}) const;

private:
    void addFace(const Panel& panel, Vec2 topLeft, float side);

    goldsrc::Bsp bsp_;
};

}  // namespace fl::test
