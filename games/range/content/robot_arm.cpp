// A factory robot that reaches to one side, grips, and swings to the other.
#include "content.h"
#include "goldsrc/studio_writer.h"
#include "paint.h"

namespace fl::range {
namespace {

using goldsrc::StudioMesh;

enum Part : uint8_t { Base, Turret, UpperArm, Forearm, Hand, LeftFinger, RightFinger };

constexpr int kSkinSide = 64;
constexpr int kFrames = 97;

// Centred on `centre`, with `half` leading from there to one end along the y or z axis.
void addCylinder(StudioMesh& mesh, Part bone, Vec3 centre, Vec3 half, float radius) {
    constexpr int kSegments = 20;
    const Vec3 axis = glm::normalize(half);
    const auto addTriangle = [&](std::initializer_list<std::pair<Vec3, Vec3>> offsetsAndNormals) {
        for (const auto& [offset, normal] : offsetsAndNormals) {
            const Vec2 onSkin = Vec2(offset.x, glm::dot(offset, glm::cross(axis, Vec3(1, 0, 0)))) / radius;
            mesh.indices.push_back(static_cast<uint32_t>(mesh.vertices.size()));
            mesh.vertices.push_back(
                {centre + offset, normal, (onSkin * 0.45f + 0.5f) * float{kSkinSide}, bone, bone});
        }
    };
    const auto spoke = [&](int i) {
        return glm::angleAxis(2 * kPi * static_cast<float>(i) / kSegments, axis) * Vec3(1, 0, 0);
    };
    for (int i = 0; i < kSegments; ++i) {
        const Vec3 a = spoke(i);
        const Vec3 b = spoke(i + 1);
        addTriangle({{a * radius - half, a}, {a * radius + half, a}, {b * radius + half, b}});
        addTriangle({{a * radius - half, a}, {b * radius + half, b}, {b * radius - half, b}});
        addTriangle({{half, axis}, {b * radius + half, axis}, {a * radius + half, axis}});
        addTriangle({{-half, -axis}, {a * radius - half, -axis}, {b * radius - half, -axis}});
    }
}

void addLimbs(goldsrc::StudioModel& model) {
    StudioMesh painted{.skinSlot = 0};
    StudioMesh steel{.skinSlot = 1};
    const auto limb = [&](StudioMesh& mesh, Part bone, const Box& box) {
        addBox(mesh, box, bone, Vec2(kSkinSide));
        model.hitboxes.push_back({bone, 0, box});
    };
    addCylinder(steel, Base, {0, 0, 4}, {0, 0, 4}, 18);
    limb(painted, Turret, {{-12, -9, 0}, {10, 9, 16}});
    addCylinder(steel, UpperArm, {}, {0, 11, 0}, 8);
    limb(painted, UpperArm, {{-5, -6, 0}, {5, 6, 40}});
    addCylinder(steel, Forearm, {}, {0, 8, 0}, 7);
    limb(painted, Forearm, {{-4, -4, -12}, {4, 4, 32}});
    addCylinder(steel, Hand, {}, {0, 5, 0}, 5);
    limb(painted, Hand, {{-3, -7, 4}, {3, 7, 9}});
    for (const Part finger : {LeftFinger, RightFinger}) limb(steel, finger, {{-2, -1, 0}, {2, 1, 10}});
    model.bodyParts = {{.name = "body", .variants = {{.name = "arm", .meshes = {painted, steel}}}}};
}

goldsrc::Keyframe work(const goldsrc::KeyframeId& id) {
    const float phase = 2 * kPi * static_cast<float>(id.frame) / (kFrames - 1);
    const float swing = std::sin(phase);
    const float reach = swing * swing;
    switch (id.bone) {
        case Turret: return {0, 0, 0, 0, 0, swing};
        case UpperArm: return {0, 0, 0, 0, 0.7f * reach - 0.2f, 0};
        case Forearm: return {0, 0, 0, 0, 1.7f - 0.3f * reach, 0};
        case Hand: return {0, 0, 0, 0, 0.3f + 0.8f * reach, 0};
        case LeftFinger: return {0, -3.5f * reach * reach, 0, 0, 0, 0};
        case RightFinger: return {0, 3.5f * reach * reach, 0, 0, 0, 0};
        default: return {};
    }
}

Dab casing(Vec2 at) {
    const Plate plate(at, {1, 1});
    return {0, plate.bevel(0.04f) * plate.rivets(0.14f, 0.03f) * (1 + 0.15f * mottle(at))};
}

Dab hub(Vec2 at) {
    const float radius = glm::length(at - 0.5f);
    return {0, (std::abs(radius - 0.28f) < 0.03f ? 0.6f : 1) * (1 + 0.12f * mottle(at))};
}

}  // namespace

Bytes buildRobotArm() {
    goldsrc::StudioModel model;
    model.bones = {
        {"base"},
        {"turret", Base, {0, 0, 8}},
        {"upper arm", Turret, {0, 0, 16}},
        {"forearm", UpperArm, {0, 0, 40}},
        {"hand", Forearm, {0, 0, 32}},
        {"left finger", Hand, {0, 5, 9}},
        {"right finger", Hand, {0, -5, 9}},
    };
    addLimbs(model);
    model.attachments = {{Hand, {0, 0, 16}}};
    model.sequences = {{.name = "work",
                        .framesPerSecond = 16,
                        .frameCount = kFrames,
                        .loops = true,
                        .bounds = {{-32, -64, 0}, {72, 64, 80}}}};
    model.textures = {{.name = "casing", .image = paint(IVec2(kSkinSide), {{232, 150, 36}}, casing)},
                      {.name = "hub", .image = paint(IVec2(kSkinSide), {{110, 116, 126}}, hub)}};
    model.skins = {{0, 1}};
    return writeStudioModel(model, work);
}

}  // namespace fl::range
