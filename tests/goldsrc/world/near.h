// Compares vectors.
#pragma once

#include <gtest/gtest.h>

#include "core/base/math.h"

namespace fl::test {

inline testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 2e-3f) {
    if (glm::distance(actual, expected) <= tolerance) return testing::AssertionSuccess();
    return testing::AssertionFailure() << "it is " << actual.x << ' ' << actual.y << ' ' << actual.z;
}

}  // namespace fl::test
