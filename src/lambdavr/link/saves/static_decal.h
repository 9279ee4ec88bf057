// A decal that the map places.
#pragma once

#include "core/base/math.h"

namespace fl::saves {

struct StaticDecal {
    Vec3 origin;
    int decal = 0;
    int entity = 0;
    int modelIndex = 0;
};

}  // namespace fl::saves
