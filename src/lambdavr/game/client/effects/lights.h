// Lights that last a moment: muzzle flashes, explosions, the flashlight.
#pragma once

#include "lambdavr/game/client/effects/client_world.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::effects::inline FL_WIDTH {

class Lights {
public:
    explicit Lights(ClientWorld& world) : world_(world) {}

    // A key other than 0 replaces the light that has it. With no room, the one nearest its end goes.
    // A new light lasts for this frame.
    abi::DynamicLight& add(int key) { return take(everywhere_, key); }
    void add(int key, Vec3 origin, float radius, abi::Colour colour, float life = 0, float decay = 0);

    // One that lights only studio models. Its key is the entity and attachment that it follows.
    abi::DynamicLight& addForModels(int key) { return take(onModels_, key); }

    // Once a frame, when the scene has all its models: lists the lights, adds them to the models', and ages
    // them.
    void shine(scene::Scene& scene);

    void clear();

private:
    using Pool = std::array<abi::DynamicLight, 32>;

    abi::DynamicLight& take(Pool& pool, int key) const;
    bool isLit(const abi::DynamicLight& light) const {
        return light.radius > 0 && light.dieTime >= world_.time;
    }

    ClientWorld& world_;
    Pool everywhere_{};
    Pool onModels_{};
};

}  // namespace fl::effects::inline FL_WIDTH
