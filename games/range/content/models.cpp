// The game's models: a factory's arm, the weapons, and small things.
#include "../shared.h"
#include "content.h"
#include "shapes.h"

namespace fl::range {
namespace {

using enum Paint;
using goldsrc::Keyframe;
using goldsrc::KeyframeId;
using goldsrc::StudioModel;

StudioModel stillModel(float radius) {
    return {.bones = {{"root"}}, .sequences = {{.name = "still", .bounds = Box{}.grownBy(radius)}}};
}

// It reaches to one side, grips, and swings to the other.
Bytes robotArm() {
    enum Part { Base, Turret, UpperArm, Forearm, Hand, LeftFinger, RightFinger };
    Shapes shapes;
    StudioModel model;
    const auto limb = [&](Paint paint, Part bone, const Box& box) {
        shapes.box(paint, bone, box);
        model.hitboxes.push_back({bone, 0, box});
    };
    shapes.cylinder(Steel, Base, {0, 0, 4}, {0, 0, 4}, 18);
    limb(Amber, Turret, {{-12, -9, 0}, {10, 9, 16}});
    shapes.cylinder(Steel, UpperArm, {}, {0, 11, 0}, 8);
    limb(Amber, UpperArm, {{-5, -6, 0}, {5, 6, 40}});
    shapes.cylinder(Steel, Forearm, {}, {0, 8, 0}, 7);
    limb(Amber, Forearm, {{-4, -4, -12}, {4, 4, 32}});
    shapes.cylinder(Steel, Hand, {}, {0, 5, 0}, 5);
    limb(Amber, Hand, {{-3, -7, 4}, {3, 7, 9}});
    for (const Part finger : {LeftFinger, RightFinger}) limb(Steel, finger, {{-2, -1, 0}, {2, 1, 10}});

    model.bones = {{"base"},
                   {"turret", Base, {0, 0, 8}},
                   {"upper arm", Turret, {0, 0, 16}},
                   {"forearm", UpperArm, {0, 0, 40}},
                   {"hand", Forearm, {0, 0, 32}},
                   {"left finger", Hand, {0, 5, 9}},
                   {"right finger", Hand, {0, -5, 9}}};
    model.attachments = {{Hand, {0, 0, 16}}};
    model.sequences = {{.name = "work",
                        .framesPerSecond = 16,
                        .frameCount = 97,
                        .loops = true,
                        .bounds = {{-32, -64, 0}, {72, 64, 80}}}};
    return shapes.finish(model, [&](const KeyframeId& id) -> Keyframe {
        const float swing = std::sin(2 * kPi * progressOf(model, id));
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
    });
}

// A weapon's origin is in the fist. The grip leans, and the slide recoils.
enum WeaponBone { Fist, Grip, Slide };

struct Weapon {
    void (*build)(Shapes&);
    Vec3 tip;
    Keyframe blow;  // The fist at the height of an attack.
    std::vector<goldsrc::AnimationEvent> attackEvents;
};

void buildPistol(Shapes& shapes) {
    shapes.box(Steel, Slide, {{-1.6f, -0.6f, 2.2f}, {6.4f, 0.6f, 3.4f}});
    shapes.box(Coal, Slide, {{1.4f, -0.62f, 2.9f}, {3, 0.2f, 3.42f}});
    shapes.box(Red, Slide, {{5.8f, -0.1f, 3.4f}, {6.2f, 0.1f, 3.75f}});
    for (const float y : {-0.5f, 0.2f}) shapes.box(Coal, Slide, {{-1.4f, y, 3.4f}, {-1, y + 0.3f, 3.75f}});
    shapes.cylinder(Coal, Fist, {4, 0, 2.8f}, {2.8f, 0, 0}, 0.36f, 12);
    shapes.box(Coal, Fist, {{-1.9f, -0.55f, 1.4f}, {5.8f, 0.55f, 2.2f}});
    shapes.box(Coal, Fist, {{0.8f, -0.2f, 0}, {3.2f, 0.2f, 0.2f}});
    shapes.box(Coal, Fist, {{3, -0.2f, 0.2f}, {3.2f, 0.2f, 1.4f}});
    shapes.box(Steel, Fist, {{1.7f, -0.1f, 0.5f}, {1.95f, 0.1f, 1.4f}});
    shapes.box(Coal, Grip, {{-1.1f, -0.5f, -2.8f}, {1.1f, 0.5f, 1.7f}});
    shapes.box(Amber, Grip, {{-0.8f, -0.66f, -2.3f}, {0.8f, 0.66f, 1}});
}

void buildScattergun(Shapes& shapes) {
    shapes.box(Teal, Fist, {{-2.6f, -0.95f, 1.3f}, {6, 0.95f, 3.9f}});
    shapes.box(Coal, Fist, {{1.5f, -1, 2.6f}, {4.6f, 0.2f, 3.5f}});
    shapes.rod(Steel, Fist, {6, 0, 3.1f}, {19, 0, 3.1f}, 0.62f);
    shapes.rod(Coal, Fist, {18, 0, 3.1f}, {20, 0, 3.1f}, 0.8f);
    shapes.rod(Coal, Fist, {6, 0, 1.8f}, {17, 0, 1.8f}, 0.5f);
    shapes.box(Coal, Fist, {{16, -0.7f, 1.2f}, {16.7f, 0.7f, 3.8f}});
    shapes.box(Red, Fist, {{19, -0.1f, 3.8f}, {19.5f, 0.1f, 4.4f}});
    for (const float y : {-0.6f, 0.25f}) shapes.box(Coal, Fist, {{-2, y, 3.9f}, {-1.5f, y + 0.35f, 4.4f}});
    shapes.box(Amber, Slide, {{9, -0.95f, 0.9f}, {14.5f, 0.95f, 2.6f}});
    for (const float x : {0.0f, 1.1f, 2.2f}) shapes.rod(Red, Fist, {x, 1.25f, 1.6f}, {x, 1.25f, 3.6f}, 0.4f);
    shapes.box(Coal, Fist, {{0.8f, -0.2f, 0}, {3.2f, 0.2f, 0.2f}});
    shapes.box(Coal, Fist, {{3, -0.2f, 0.2f}, {3.2f, 0.2f, 1.4f}});
    shapes.box(Steel, Fist, {{1.7f, -0.1f, 0.5f}, {1.95f, 0.1f, 1.4f}});
    shapes.box(Coal, Grip, {{-1.1f, -0.55f, -2.8f}, {1.1f, 0.55f, 1.7f}});
}

void buildWrench(Shapes& shapes) {
    shapes.cylinder(Coal, Grip, {}, {0, 0, 3}, 0.8f, 12);
    shapes.box(Red, Grip, {{-0.6f, -0.4f, -3.8f}, {0.6f, 0.4f, 9}});
    shapes.box(Red, Grip, {{-1.7f, -0.55f, 7}, {0.8f, 0.55f, 9}});
    shapes.cylinder(Amber, Grip, {-1.2f, 0, 6.4f}, {0, 0, 0.45f}, 0.9f, 12);
    shapes.box(Steel, Grip, {{-0.5f, -0.45f, 9}, {2.2f, 0.45f, 9.8f}});
    shapes.box(Steel, Grip, {{-1.6f, -0.35f, 5}, {-0.8f, 0.35f, 11.4f}});
    shapes.box(Steel, Grip, {{-1.6f, -0.45f, 11.4f}, {2.4f, 0.45f, 12.4f}});
}

std::vector<goldsrc::Bone> weaponBones(Vec3 fist) {
    return {{"fist", -1, {fist.x, fist.y, fist.z}}, {"grip", Fist, {0, 0, 0, 0, 0.25f, 0}}, {"slide", Fist}};
}

// As in Half-Life, a view model's origin is the eye.
Bytes inHand(const Weapon& weapon) {
    const Box bounds = Box{}.grownBy(40);
    const StudioModel model{
        .bones = weaponBones({15, -6, -8}),
        .attachments = {{Fist, weapon.tip}},
        .sequences = {{.name = "draw", .framesPerSecond = 40, .frameCount = 13, .bounds = bounds},
                      {.name = "attack",
                       .framesPerSecond = 60,
                       .frameCount = 16,
                       .bounds = bounds,
                       .events = weapon.attackEvents},
                      {.name = "reload", .framesPerSecond = 24, .frameCount = 25, .bounds = bounds}}};
    Shapes shapes;
    weapon.build(shapes);
    return shapes.finish(model, [&](const KeyframeId& id) -> Keyframe {
        const float progress = progressOf(model, id);
        const float left = (1 - progress) * (1 - progress);
        const float jolt = std::sin(kPi * std::sqrt(progress));
        const float arc = std::sin(kPi * progress);
        const auto animation = static_cast<WeaponAnimation>(id.sequence);
        if (id.bone == Slide && animation == WeaponAnimation::Attack) return {-2.5f * jolt * left};
        if (id.bone != Fist) return {};
        if (animation == WeaponAnimation::Draw) return {-3 * left, 0, -8 * left, 0, left};
        if (animation == WeaponAnimation::Reload) return {-2 * arc, 0, -2 * arc, 0.7f * arc, -0.6f * arc};
        Keyframe frame = weapon.blow;
        for (float& channel : frame) channel *= jolt;
        return frame;
    });
}

// As others see it in a player's hand.
Bytes carried(const Weapon& weapon) {
    Shapes shapes;
    weapon.build(shapes);
    return shapes.finish({.bones = weaponBones({}),
                          .attachments = {{Fist, weapon.tip}},
                          .sequences = stillModel(24).sequences});
}

// Turning, so that nobody walks past it.
Bytes onOffer(void (*build)(Shapes&), float scale, Vec3 fist = {}) {
    const StudioModel model{.bones = weaponBones(fist),
                            .sequences = {{.name = "turn",
                                           .framesPerSecond = 8,
                                           .frameCount = 33,
                                           .loops = true,
                                           .bounds = Box{}.grownBy(32)}}};
    Shapes shapes(scale);
    build(shapes);
    return shapes.finish(model, [&](const KeyframeId& id) {
        const float angle = 2 * kPi * progressOf(model, id);
        const Vec3 orbit = glm::angleAxis(angle - kPi, Vec3(0, 0, 1)) * fist - fist;
        return id.bone == Fist ? Keyframe{orbit.x, orbit.y, std::sin(2 * angle), 0, 0, angle - kPi}
                               : Keyframe{};
    });
}

void buildShells(Shapes& shapes) {
    shapes.box(Amber, Fist, {{-4.6f, -3.2f, 0}, {4.6f, 3.2f, 3.5f}});
    for (const float x : {-2.8f, 0.0f, 2.8f}) {
        for (const float y : {-1.4f, 1.4f}) {
            shapes.rod(Red, Fist, {x, y, 3}, {x, y, 6.5f}, 1.1f);
            shapes.rod(Steel, Fist, {x, y, 6.5f}, {x, y, 7.5f}, 1.2f);
        }
    }
}

void buildMedkit(Shapes& shapes) {
    shapes.box(Chalk, Fist, {{-2, -6, 0}, {2, 6, 9}});
    shapes.box(Teal, Fist, {{-2.2f, -1, 1.5f}, {2.2f, 1, 7.5f}});
    shapes.box(Teal, Fist, {{-2.15f, -3, 3.5f}, {2.15f, 3, 5.5f}});
    shapes.rod(Coal, Fist, {0, -2.5f, 10.5f}, {0, 2.5f, 10.5f}, 0.5f);
    for (const float y : {-2.2f, 2.2f}) shapes.rod(Coal, Fist, {0, y, 9}, {0, y, 10.5f}, 0.4f);
}

// It turns about x, and its stem points behind it.
Bytes valve() {
    constexpr int kRimPieces = 20;
    constexpr float kRadius = 11;
    const auto onRim = [](int piece) {
        const float angle = 2 * kPi * static_cast<float>(piece) / kRimPieces;
        return Vec3(0, std::cos(angle), std::sin(angle)) * kRadius;
    };
    Shapes shapes;
    shapes.cylinder(Steel, 0, {-4, 0, 0}, {5.5f, 0, 0}, 2);
    for (int piece = 0; piece < kRimPieces; ++piece) {
        const Vec3 from = onRim(piece);
        const Vec3 to = onRim(piece + 1);
        shapes.cylinder(Red, 0, (from + to) / 2.0f, (to - from) * 0.56f, 1.2f, 8);
        if (piece % 4 == 0) shapes.cylinder(Red, 0, from / 2.0f, from / 2.0f, 0.7f, 6);
    }
    return shapes.finish(stillModel(14));
}

Bytes splinter() {
    Shapes shapes;
    shapes.box(Wood, 0, {{-9, -2, -0.5f}, {7, 0.5f, 0.5f}});
    shapes.box(Wood, 0, {{-5, 0.5f, -0.5f}, {11, 2, 0.5f}});
    return shapes.finish(stillModel(12));
}

Bytes scrap() {
    Shapes shapes;
    shapes.cylinder(Steel, 0, {}, {0, 0, 0.5f}, 1.6f, 6);
    shapes.box(Amber, 0, {{0, -1, -0.2f}, {4, 1, 0.2f}});
    return shapes.finish(stillModel(4));
}

}  // namespace

std::vector<NamedFile> buildModels() {
    constexpr int kMuzzleFlashEvent = 5001;
    const Weapon pistol{buildPistol, {7, 0, 2.8f}, {-1.5f, 0, 0.4f, 0, -0.25f, 0}, {{0, kMuzzleFlashEvent}}};
    const Weapon wrench{buildWrench, {3, 0, 12}, {7, 4, 2, -0.5f, 0.9f, 0}};
    const Weapon scattergun{
        buildScattergun, {20, 0, 3.1f}, {-3, 0, 0.6f, 0, -0.3f, 0}, {{0, kMuzzleFlashEvent}}};
    return {{"robot_arm", robotArm()},
            {"player", buildPlayer()},
            {"p_pistol", carried(pistol)},
            {"p_wrench", carried(wrench)},
            {"p_scattergun", carried(scattergun)},
            {"v_pistol", inHand(pistol)},
            {"w_pistol", onOffer(buildPistol, 2)},
            {"v_wrench", inHand(wrench)},
            {"w_wrench", onOffer(buildWrench, 2)},
            {"v_scattergun", inHand(scattergun)},
            {"w_scattergun", onOffer(buildScattergun, 1.7f, {-15, 0, 0})},
            {"shells", onOffer(buildShells, 1.2f)},
            {"medkit", onOffer(buildMedkit, 1.2f)},
            {"valve", valve()},
            {"splinter", splinter()},
            {"scrap", scrap()}};
}

}  // namespace fl::range
