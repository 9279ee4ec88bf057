#include "shapes.h"

#include <algorithm>

#include "paint.h"

namespace fl::range {
namespace {

constexpr int kSkinSide = 64;

Dab casing(Vec2 at) {
    const Plate plate(at, {1, 1});
    return {0, plate.bevel(0.04f) * plate.rivets(0.14f, 0.03f) * (1 + 0.15f * mottle(at))};
}

Dab metal(Vec2 at) {
    return {0, 1 + 0.12f * mottle(at)};
}

Dab grain(Vec2 at) {
    return {0, 1 + 0.25f * noise(at, {2, 16})};
}

// As in Half-Life, its name says which of its colours are the top ones and which the bottom ones.
goldsrc::StudioTexture clothOf(int ink) {
    const auto weave = [=](Vec2 at) { return Dab{ink, metal(at).shade}; };
    return {.name = "Remap" + std::to_string(ink) + "_000_062_125.bmp",
            .image = paint(IVec2(kSkinSide), {{96, 190, 84}, {56, 96, 168}}, weave)};
}

goldsrc::StudioTexture textureOf(Paint kind) {
    const IVec2 size(kSkinSide);
    switch (kind) {
        case Paint::Amber: return {.name = "amber", .image = paint(size, {{232, 150, 36}}, casing)};
        case Paint::Steel: return {.name = "steel", .image = paint(size, {{150, 156, 166}}, metal)};
        case Paint::Coal: return {.name = "coal", .image = paint(size, {{58, 60, 66}}, metal)};
        case Paint::Red: return {.name = "red", .image = paint(size, {{200, 52, 40}}, metal)};
        case Paint::Chalk: return {.name = "chalk", .image = paint(size, {{214, 212, 202}}, casing)};
        case Paint::Teal: return {.name = "teal", .image = paint(size, {{44, 124, 134}}, casing)};
        case Paint::Lamp:
            return {.name = "lamp", .fullBright = true, .image = paint(size, {{255, 70, 40}}, metal)};
        case Paint::Jacket: return clothOf(0);
        case Paint::Trousers: return clothOf(1);
        default: return {.name = "wood", .image = paint(size, {{170, 124, 76}}, grain)};
    }
}

}  // namespace

goldsrc::StudioMesh& Shapes::meshFor(Paint paint) {
    const auto slot = static_cast<int>(std::ranges::find(paints_, paint) - paints_.begin());
    if (slot == std::ssize(paints_)) {
        paints_.push_back(paint);
        meshes_.push_back({.skinSlot = slot});
    }
    return meshes_[slot];
}

void Shapes::box(Paint paint, int bone, const Box& box) {
    addBox(meshFor(paint), {box.min * scale_, box.max * scale_}, bone, Vec2(kSkinSide));
}

void Shapes::cylinder(Paint paint, int bone, Vec3 centre, Vec3 half, float radius, int sides) {
    goldsrc::StudioMesh& mesh = meshFor(paint);
    const Vec3 axis = glm::normalize(half);
    const Vec3 across =
        glm::normalize(glm::cross(axis, std::abs(axis.x) < 0.9f ? Vec3(1, 0, 0) : Vec3(0, 1, 0)));
    const auto addTriangle = [&](std::initializer_list<std::pair<Vec3, Vec3>> offsetsAndNormals) {
        for (const auto& [offset, normal] : offsetsAndNormals) {
            const Vec2 onSkin =
                Vec2(glm::dot(offset, across), glm::dot(offset, glm::cross(axis, across))) / radius;
            mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back({(centre + offset) * scale_, normal,
                                     (onSkin * 0.45f + 0.5f) * float{kSkinSide}, static_cast<uint8_t>(bone),
                                     static_cast<uint8_t>(bone)});
        }
    };
    const auto spoke = [&](int side) {
        return glm::angleAxis(2 * kPi * static_cast<float>(side) / static_cast<float>(sides), axis) * across;
    };
    for (int side = 0; side < sides; ++side) {
        const Vec3 a = spoke(side);
        const Vec3 b = spoke(side + 1);
        addTriangle({{a * radius - half, a}, {a * radius + half, a}, {b * radius + half, b}});
        addTriangle({{a * radius - half, a}, {b * radius + half, b}, {b * radius - half, b}});
        addTriangle({{half, axis}, {b * radius + half, axis}, {a * radius + half, axis}});
        addTriangle({{-half, -axis}, {a * radius - half, -axis}, {b * radius - half, -axis}});
    }
}

Bytes Shapes::finish(goldsrc::StudioModel model, const goldsrc::Animator& animator) const {
    model.bodyParts = {{.name = "body", .variants = {{.name = "body", .meshes = meshes_}}}};
    model.skins.resize(1);
    for (const Paint paint : paints_) {
        model.skins[0].push_back(static_cast<int>(model.textures.size()));
        model.textures.push_back(textureOf(paint));
    }
    if (const auto lamp = std::ranges::find(paints_, Paint::Lamp); lamp != paints_.end()) {
        model.skins.push_back(model.skins[0]);
        model.skins[1][lamp - paints_.begin()] = static_cast<int>(model.textures.size());
        model.textures.push_back(textureOf(Paint::Coal));
    }
    return writeStudioModel(model, animator);
}

}  // namespace fl::range
