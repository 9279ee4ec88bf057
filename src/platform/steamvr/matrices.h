// Between OpenVR's matrices and our poses.
#pragma once

#include <glm/gtc/quaternion.hpp>

#include "core/base/math.h"
#include "platform/steamvr/interface.h"

namespace fl::steamvr {

inline Vec3 columnOf(const RawMatrix& matrix, int column) {
    return {matrix.rows[0][column], matrix.rows[1][column], matrix.rows[2][column]};
}

// Any scale is dropped.
inline Pose poseOf(Vec3 right, Vec3 up, Vec3 position) {
    const Vec3 x = glm::normalize(right);
    const Vec3 z = glm::normalize(glm::cross(right, up));
    return {glm::quat_cast(Mat3(x, glm::cross(z, x), z)), position};
}

inline Pose poseOf(const RawMatrix& matrix) {
    return poseOf(columnOf(matrix, 0), columnOf(matrix, 1), columnOf(matrix, 3));
}

inline RawMatrix matrixOf(const Pose& pose) {
    const Mat3 turn = glm::mat3_cast(pose.orientation);
    RawMatrix matrix{};
    for (int row = 0; row < 3; ++row) {
        for (int column = 0; column < 3; ++column) matrix.rows[row][column] = turn[column][row];
        matrix.rows[row][3] = pose.position[row];
    }
    return matrix;
}

}  // namespace fl::steamvr
