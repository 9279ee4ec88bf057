// A soft, round shadow on the world's floor under a model.
#pragma once

#include <optional>

#include "lambdavr/link/scene/scene.h"

namespace fl::client {

// It remembers the floor until its model has moved a little.
class Shadow {
public:
    void cast(const Box& bounds, const scene::Picture& picture, scene::Scene& scene);

private:
    void findFloor(const goldsrc::Bsp& map, Vec3 foot, Vec2 reach);
    Vec3 onFloor(Vec2 place) const;

    std::optional<Vec3> foot_;
    std::optional<goldsrc::Plane> floor_;
    std::array<bool, 4> supported_{};  // For each corner: the floor reaches that way.
};

}  // namespace fl::client
