#include "lambdavr/game/avatar/hands/loft.h"

#include <algorithm>
#include <cmath>

#include <glm/ext/vector_uint3_sized.hpp>

#include "lambdavr/game/client/entities/generated_model.h"

namespace fl::hands {
namespace {

constexpr uint32_t kSides = 12;
constexpr std::array<Vec3, 5> kColours{
    {{94, 100, 114}, {146, 140, 132}, {204, 210, 220}, {252, 138, 34}, {255, 246, 214}}};

// All paints share one texture, so that a model is one draw: each has a band, from dark to light.
constexpr int kShades = 32;
constexpr int kBandRows = 16;

goldsrc::IndexedImage paints() {
    goldsrc::IndexedImage image{kShades, kBandRows * std::ssize(kColours)};
    for (int row = 0; row < image.height; ++row) {
        for (int shade = 0; shade < kShades; ++shade) {
            const glm::u8vec3 colour =
                kColours[row / kBandRows] * (static_cast<float>(shade + 6) / (kShades + 5));
            image.indices.push_back(static_cast<uint8_t>(row / kBandRows * kShades + shade));
            image.palette[image.indices.back()] = {colour.r, colour.g, colour.b};
        }
    }
    return image;
}

// Clear of the edges, where the texture wraps.
Vec2 texelOf(Paint paint, float light) {
    return {3 + light * (kShades - 6), (static_cast<float>(paint) + 0.5f) * kBandRows};
}

// A point of a superellipse. With 2 - exponent in place of the exponent, it is the normal there.
Vec2 outline(float angle, float exponent) {
    const Vec2 round(std::cos(angle), std::sin(angle));
    return glm::sign(round) * glm::pow(glm::abs(round), Vec2(exponent));
}

}  // namespace

void Loft::add(const Tube& tube, std::span<const Ring> rings) {
    goldsrc::StudioMesh& mesh = meshes_[tube.paint == Paint::Lens ? 1 : 0];
    const auto bone = static_cast<uint8_t>(tube.bone);
    for (size_t index = 0; index < rings.size(); ++index) {
        const Ring& ring = rings[index];
        const Ring& before = rings[index > 0 ? index - 1 : 0];
        const Ring& after = rings[std::min(index + 1, rings.size() - 1)];
        const auto first = static_cast<uint32_t>(mesh.vertices.size());
        for (uint32_t side = 0; side < kSides; ++side) {
            const float angle = 2 * kPi * (static_cast<float>(side) + 0.5f) / kSides;
            const Vec2 spoke = outline(angle, 1 - tube.squareness) * tube.girth;
            const Vec2 outward = glm::normalize(outline(angle, 1 + tube.squareness) / tube.girth);
            const Vec3 normal((before.radius - after.radius) * glm::dot(spoke, outward),
                              outward * (after.x - before.x));
            mesh.vertices.push_back({tube.pose * Vec3(ring.x, spoke * ring.radius),
                                     tube.pose.orientation * glm::normalize(normal),
                                     texelOf(tube.paint, ring.light), bone, bone});
            if (index == 0 || (before.x == ring.x && before.radius == ring.radius)) continue;
            const uint32_t here = first + side;
            const uint32_t next = first + (side + 1) % kSides;
            mesh.indices.insert(mesh.indices.end(),
                                {here - kSides, here, next, here - kSides, next, next - kSides});
        }
    }
}

void Loft::addRounded(const Tube& tube, float length, float startRadius, float endRadius, float domeLength) {
    const Ring rings[] = {{-domeLength, 0, 0.6f},
                          {-domeLength * 0.7f, startRadius * 0.72f, 0.7f},
                          {0, startRadius},
                          {length, endRadius},
                          {length + domeLength * 0.7f, endRadius * 0.72f, 0.8f},
                          {length + domeLength, 0, 0.8f}};
    add(tube, rings);
}

goldsrc::ModelPtr Loft::finish(std::string name, goldsrc::StudioModel model) const {
    goldsrc::BodyVariant variant;
    model.skins.resize(1);
    for (const goldsrc::StudioMesh& mesh : meshes_) {
        if (mesh.indices.empty()) continue;
        variant.meshes.push_back(mesh);
        model.skins[0].push_back(variant.meshes.back().skinSlot = static_cast<int>(model.textures.size()));
        model.textures.push_back({.name = "paints", .fullBright = &mesh == &meshes_[1], .image = paints()});
    }
    model.bodyParts = {{.variants = {std::move(variant)}}};
    return client::generatedModel(std::move(name), model);
}

}  // namespace fl::hands
