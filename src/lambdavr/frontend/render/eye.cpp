#include "lambdavr/frontend/render/eye.h"

#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "goldsrc/world/angles.h"

namespace fl::render {
namespace {

// The picture's corners on the plane one unit in front of the eye.
struct Window {
    Vec2 topLeft;
    Vec2 span;  // To the bottom right corner, so y is negative.
};

Window windowOf(const Fov& fov) {
    const Vec2 topLeft(std::tan(fov.left), std::tan(fov.up));
    return {topLeft, Vec2(std::tan(fov.right), std::tan(fov.down)) - topLeft};
}

}  // namespace

Vec4 clipFromTangent(const Fov& fov) {
    const Window window = windowOf(fov);
    const Vec2 scale = 2.0f / window.span;
    return {scale, -(window.topLeft + window.span * 0.5f) * scale};
}

Mat4 clipFromMap(const Eye& eye) {
    const Vec4 flat = clipFromTangent(eye.fov);
    const Mat4 clipFromEye(Vec4(flat.x, 0, 0, 0), Vec4(0, flat.y, 0, 0), Vec4(-flat.z, -flat.w, 0, -1),
                           Vec4(0, 0, kNearUnits, 0));
    const Pose inverse = eye.pose.inverse();
    Mat4 eyeFromMap = glm::mat4_cast(inverse.orientation);
    eyeFromMap[3] = Vec4(inverse.position, 1);
    return clipFromEye * eyeFromMap;
}

Vec2 pixelOf(const Eye& eye, IVec2 size, Vec3 point) {
    const Window window = windowOf(eye.fov);
    const Vec3 local = glm::conjugate(eye.pose.orientation) * (point - eye.pose.position);
    return (Vec2(local) / -local.z - window.topLeft) / window.span * Vec2(size);
}

Vec3 rayThrough(const Eye& eye, IVec2 size, Vec2 pixel) {
    const Window window = windowOf(eye.fov);
    return eye.pose.orientation * Vec3(window.topLeft + window.span * pixel / Vec2(size), -1);
}

Quat eyeOrientation(Vec3 viewAngles) {
    const world::Directions directions = world::directionsOf(viewAngles);
    return glm::quat_cast(Mat3(directions.right, directions.up, -directions.forward));
}

}  // namespace fl::render
