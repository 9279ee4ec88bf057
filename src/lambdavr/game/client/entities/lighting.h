// Light styles, and the light that falls on a model.
#pragma once

#include "goldsrc/world/surfaces.h"
#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::client {

scene::LightStyles lightStylesAt(const protocol::LightStyles& patterns, double time);

// GoldSrc lights a model by the sun if that reaches its origin, and otherwise by the floor below it.
// The light's direction takes five traces, so this remembers it until the model has moved a little: the
// farther from the head, the more.
class LightProbe {
public:
    struct Surroundings {
        const goldsrc::Bsp& world;
        const protocol::Sky& sky;
        const scene::LightStyles& styles;
        Vec3 head;
    };

    scene::ModelLight lightAt(const Surroundings& around, Vec3 origin, bool fromCeiling);

private:
    std::optional<Vec3> origin_;
    std::optional<Vec3> surveyedAt_;
    bool sunlit_ = false;
    std::optional<world::SurfaceHit> floor_;
    Vec3 direction_;
};

}  // namespace fl::client
