// Rooms that need no camera, so their pictures can be kept and compared.
#pragma once

#include <functional>
#include <memory>

#include "core/base/image.h"
#include "core/base/math.h"

namespace fl::glassd {

struct TestRoom {
    // Equirectangular sRGB, with how well each texel is known in alpha.
    std::shared_ptr<const Image> map;

    // The linear colour in a direction from the middle of the room, as sharp as the eye would see it.
    std::function<Vec3(Vec3)> sharp;
};

// As sharp as the map is.
TestRoom roomFromMap(Image map);

// `room`, `room-hole` (the same, unknown behind the interface), `stripes`, or the path of a PNG.
TestRoom makeTestRoom(const std::string& name);

}  // namespace fl::glassd
