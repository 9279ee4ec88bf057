// A glow is whole or hidden, as its centre is. It keeps its size in the view, and dims with distance.
#pragma once

#include "goldsrc/abi/state.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::client {

class Glows {
public:
    // For each new scene, once it has its assets.
    void begin(const scene::Scene& scene);

    // False if the world or one of the scene's brushes so far hides it.
    bool shape(const scene::Scene& scene, Vec3 head, abi::RenderFx effect, scene::SpriteInstance& glow);

private:
    struct Blocker {
        Box bounds;  // In the map.
        size_t brush;
    };

    bool isHidden(const scene::Scene& scene, Vec3 head, Vec3 centre);

    std::vector<Blocker> blockers_;
    size_t brushesSeen_ = 0;
    scene::Scene inTheWay_;  // The world, and the few brushes that one line comes near.
};

}  // namespace fl::client
