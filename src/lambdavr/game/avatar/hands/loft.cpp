#include "lambdavr/game/avatar/hands/loft.h"

#include <algorithm>
#include <cmath>

namespace fl::hands {
namespace {

constexpr uint32_t kSides = 12;
constexpr int kSkinSide = 16;
constexpr std::array<goldsrc::Rgb8, 4> kColours{
    {{62, 65, 72}, {168, 174, 182}, {232, 128, 30}, {255, 246, 214}}};

goldsrc::StudioTexture textureOf(Paint paint) {
    goldsrc::IndexedImage image{kSkinSide, kSkinSide, std::vector<uint8_t>(kSkinSide * kSkinSide)};
    image.palette[0] = kColours[static_cast<size_t>(paint)];
    return {.name = "paint", .fullBright = paint == Paint::Lens, .image = std::move(image)};
}

// A point of a superellipse. With 2 - exponent in place of the exponent, it is the normal there.
Vec2 outline(float angle, float exponent) {
    const Vec2 round(std::cos(angle), std::sin(angle));
    return glm::sign(round) * glm::pow(glm::abs(round), Vec2(exponent));
}

}  // namespace

void Loft::add(const Tube& tube, std::span<const Ring> rings) {
    goldsrc::StudioMesh& mesh = meshes_[static_cast<size_t>(tube.paint)];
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
                                     tube.pose.orientation * glm::normalize(normal), Vec2(kSkinSide) / 2.0f,
                                     bone, bone});
            if (index == 0 || (before.x == ring.x && before.radius == ring.radius)) continue;
            const uint32_t here = first + side;
            const uint32_t next = first + (side + 1) % kSides;
            mesh.indices.insert(mesh.indices.end(),
                                {here - kSides, here, next, here - kSides, next, next - kSides});
        }
    }
}

void Loft::addRounded(const Tube& tube, float length, float startRadius, float endRadius, float domeLength) {
    const Ring rings[] = {
        {-domeLength, 0},    {-domeLength * 0.75f, startRadius * 0.7f},       {0, startRadius},
        {length, endRadius}, {length + domeLength * 0.75f, endRadius * 0.7f}, {length + domeLength, 0}};
    add(tube, rings);
}

goldsrc::ModelPtr Loft::finish(std::string name, goldsrc::StudioModel model,
                               const goldsrc::Animator& animator) const {
    goldsrc::BodyVariant variant;
    model.skins.resize(1);
    for (size_t paint = 0; paint < meshes_.size(); ++paint) {
        if (meshes_[paint].indices.empty()) continue;
        variant.meshes.push_back(meshes_[paint]);
        model.skins[0].push_back(variant.meshes.back().skinSlot = static_cast<int>(model.textures.size()));
        model.textures.push_back(textureOf(static_cast<Paint>(paint)));
    }
    model.bodyParts = {{.variants = {std::move(variant)}}};
    auto studio = std::make_unique<goldsrc::StudioModel>(
        goldsrc::parseStudioModel(goldsrc::writeStudioModel(model, animator), name, {}));
    return std::make_shared<goldsrc::Model>(
        goldsrc::Model{.name = std::move(name), .generated = true, .studio = std::move(studio)});
}

}  // namespace fl::hands
