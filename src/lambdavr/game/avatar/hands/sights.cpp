#include "lambdavr/game/avatar/hands/sights.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "lambdavr/game/client/effects/ribbons.h"

namespace fl::hands {
namespace {

scene::Quad quadAt(const scene::Picture& picture, Vec3 centre, Vec3 halfAcross, Vec3 halfUp, Vec4 tint) {
    const Rgba8 packed = scene::packedTint(tint);
    return {picture,
            {{{centre - halfAcross + halfUp, {0, 0}, packed},
              {centre + halfAcross + halfUp, {1, 0}, packed},
              {centre + halfAcross - halfUp, {1, 1}, packed},
              {centre - halfAcross - halfUp, {0, 1}, packed}}}};
}

}  // namespace

void drawLaser(std::vector<scene::Quad>& quads, const client::Client::Shapes& shapes, Laser laser,
               const LineOfFire& line, Vec3 head) {
    constexpr float kBeamHalfWidth = 0.07f;
    constexpr float kDotRadians = 0.004f;
    if (laser == Laser::Off) return;
    if (laser == Laser::Beam) {
        const effects::Knot knots[] = {{line.muzzle, 0, {0.7f, 0.03f, 0.02f, 0}},
                                       {line.end, 1, {0.3f, 0, 0, 0}}};
        effects::addRibbon(quads, shapes.white, knots, kBeamHalfWidth, head);
    }
    if (!line.hits) return;

    // It keeps its size in the view, and stands off far enough not to cut into a slanting wall.
    const float radius = 0.25f + glm::distance(head, line.end) * kDotRadians;
    const Vec3 back = effects::directionOf(head - line.end);
    const Vec3 across =
        effects::directionOf(glm::cross(back, std::abs(back.z) < 0.9f ? Vec3(0, 0, 1) : Vec3(1, 0, 0)));
    quads.push_back(quadAt(shapes.dot, line.end + back * (3 * radius), across * radius,
                           glm::cross(back, across) * radius, {1, 0.1f, 0.06f, 0.7f}));
}

scene::Scope scopeAlong(Vec3 eye, Vec3 aim, const Pose& head, float fovDegrees) {
    const Quat turn(head.orientation * Vec3(0, 0, -1), aim);
    return {{glm::normalize(turn * head.orientation), eye}, 1 / std::tan(glm::radians(fovDegrees) / 2)};
}

void drawReticle(std::vector<scene::Quad>& quads, const client::Client::Shapes& shapes,
                 const scene::Scope& scope, const LineOfFire& line) {
    constexpr float kDistanceUnits = 8;
    constexpr Vec4 kBlack(0, 0, 0, 0.85f);
    const float distance = std::min(kDistanceUnits, glm::distance(line.muzzle, line.end));
    const Vec3 centre = scope.eye * Vec3(0, 0, -distance);
    const Vec3 right = scope.eye.orientation * Vec3(distance / scope.magnification, 0, 0);
    const Vec3 up = scope.eye.orientation * Vec3(0, distance / scope.magnification, 0);
    for (const auto& [along, across] : {std::pair(right, up), {-right, up}, {up, right}, {-up, right}}) {
        quads.push_back(
            quadAt(shapes.white, centre + along * 0.085f, along * 0.065f, across * 0.0015f, kBlack));
        quads.push_back(quadAt(shapes.white, centre + along * 0.65f, along * 0.5f, across * 0.005f, kBlack));
    }

    // A whole field of view that swings so fast would make people sick.
    constexpr int kSides = 48;
    const auto corner = [&](int side, float radius, float opacity) -> scene::Corner {
        const float angle = 2 * kPi * static_cast<float>(side) / kSides;
        return {centre + (right * std::cos(angle) + up * std::sin(angle)) * radius,
                {},
                scene::packedTint({0, 0, 0, opacity})};
    };
    for (int side = 0; side < kSides; ++side) {
        for (const auto& [radius, opacity] : {std::pair(0.6f, 0.0f), {6.0f, 1.0f}}) {
            constexpr float kRim = 0.68f;
            quads.push_back({shapes.white,
                             {corner(side, kRim, 1), corner(side, radius, opacity),
                              corner(side + 1, radius, opacity), corner(side + 1, kRim, 1)}});
        }
    }
    quads.push_back(quadAt(shapes.dot, centre, right * 0.005f, up * 0.005f, {1, 0.1f, 0.06f, 1}));
}

}  // namespace fl::hands
