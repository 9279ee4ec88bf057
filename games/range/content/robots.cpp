// The enemies' models.
#include "../shared.h"
#include "content.h"
#include "shapes.h"

namespace fl::range {
namespace {

using enum Paint;
using goldsrc::Keyframe;
using goldsrc::KeyframeId;
using goldsrc::StudioModel;

// In the order of RobotAnimation.
std::vector<goldsrc::Sequence> sequencesOf(float stridesPerSecond, float warningSeconds) {
    const Box bounds{{-80, -40, 0}, {48, 40, 80}};
    return {{.name = "stand", .framesPerSecond = 8, .frameCount = 17, .loops = true, .bounds = bounds},
            {.name = "walk",
             .framesPerSecond = 16 * stridesPerSecond,
             .frameCount = 17,
             .loops = true,
             .bounds = bounds},
            {.name = "attack", .framesPerSecond = 16 / warningSeconds, .frameCount = 17, .bounds = bounds},
            {.name = "die", .framesPerSecond = 28, .frameCount = 17, .bounds = bounds}};
}

// One frame of an animation, as amounts that are zero in the others.
struct Moment {
    Moment(const StudioModel& model, const KeyframeId& id) {
        const float progress = progressOf(model, id);
        turn = 2 * kPi * progress;
        switch (static_cast<RobotAnimation>(id.sequence)) {
            case RobotAnimation::Stand: idle = std::sin(turn); break;
            case RobotAnimation::Walk: walking = 1; break;
            case RobotAnimation::Attack: poised = glm::smoothstep(0.0f, 0.45f, progress); break;
            case RobotAnimation::Die: fallen = progress * progress; break;
        }
    }

    float turn = 0;  // Radians through it.
    float idle = 0;
    float walking = 0;
    float poised = 0;
    float fallen = 0;
};

// It walks on two legs, and raises the gun that is its right arm.
Bytes warden() {
    enum Part { Hips, Chest, Head, Gun, Arm, LeftThigh, RightThigh, LeftShin, RightShin };
    const StudioModel model{.bones = {{"hips", -1, {0, 0, 35}},
                                      {"chest", Hips, {0, 0, 4}},
                                      {"head", Chest, {0, 0, 23}},
                                      {"gun", Chest, {0, -13, 15}},
                                      {"arm", Chest, {0, 13, 15}},
                                      {"left thigh", Hips, {0, 6, 0}},
                                      {"right thigh", Hips, {0, -6, 0}},
                                      {"left shin", LeftThigh, {0, 0, -16}},
                                      {"right shin", RightThigh, {0, 0, -16}}},
                            .sequences = sequencesOf(1.4f, 0.9f)};
    Shapes shapes;
    shapes.cylinder(Coal, Hips, {}, {0, 9, 0}, 3.6f, 12);
    shapes.rod(Steel, Chest, {0, 0, -3}, {0, 0, 25}, 2.6f);
    shapes.box(Coal, Chest, {{-4, -6, 2}, {4, 6, 8}});
    shapes.box(Amber, Chest, {{-6, -9.5f, 7}, {6.5f, 9.5f, 21}});
    shapes.box(Coal, Chest, {{-10, -6, 8}, {-6, 6, 19}});
    shapes.cylinder(Coal, Chest, {6.5f, 0, 14}, {0.6f, 0, 0}, 3.6f, 12);
    shapes.cylinder(Lamp, Chest, {7, 0, 14}, {0.4f, 0, 0}, 2.2f, 12);
    shapes.box(Chalk, Head, {{-4.5f, -5, 0}, {5, 5, 8}});
    shapes.box(Coal, Head, {{4, -4.4f, 2.2f}, {5.5f, 4.4f, 6.4f}});
    shapes.box(Lamp, Head, {{5, -3.4f, 3.6f}, {5.8f, 3.4f, 5}});
    shapes.rod(Coal, Head, {-2, 4, 8}, {-3, 4, 14}, 0.3f);
    for (const Part limb : {Gun, Arm}) {
        shapes.cylinder(Steel, limb, {}, {0, 3.5f, 0}, 4.2f, 12);
        shapes.rod(Coal, limb, {}, {0, 0, -12}, 1.8f);
    }
    shapes.box(Amber, Gun, {{-3.2f, -3, -20}, {3.2f, 3, -9}});
    shapes.rod(Coal, Gun, {0, 0, -20}, {0, 0, -25}, 2.3f);
    shapes.rod(Lamp, Gun, {0, 0, -24}, {0, 0, -25.4f}, 1.5f);
    shapes.box(Amber, Arm, {{-2.2f, -2.2f, -19}, {2.2f, 2.2f, -10}});
    for (const float x : {-1.6f, 1.6f}) shapes.rod(Steel, Arm, {x, 0, -19}, {x * 1.4f, 0, -24}, 0.7f);
    for (const Part thigh : {LeftThigh, RightThigh})
        shapes.box(Amber, thigh, {{-3.2f, -2.8f, -14}, {3.2f, 2.8f, -2}});
    for (const Part shin : {LeftShin, RightShin}) {
        shapes.cylinder(Steel, shin, {}, {0, 3, 0}, 3, 12);
        shapes.box(Coal, shin, {{-2, -2, -16}, {2, 2, 0}});
        shapes.box(Chalk, shin, {{1, -2.5f, -13}, {3, 2.5f, -3}});
        shapes.box(Steel, shin, {{-4, -3, -19}, {7, 3, -16}});
    }
    return shapes.finish(model, [&](const KeyframeId& id) -> Keyframe {
        const Moment now(model, id);
        const float side = id.bone == LeftThigh || id.bone == LeftShin ? 1 : -1;
        const float swing = now.walking * std::sin(now.turn);
        const float lift = now.walking * std::max(-side * std::cos(now.turn), 0.0f);
        switch (id.bone) {
            case Hips:
                return {-14 * now.fallen, 0, -2 * swing * swing - 26 * now.fallen, 0, -1.5f * now.fallen, 0};
            case Chest: return {0, 0, 0.3f * now.idle, 0, 0.08f * now.walking, 0.12f * swing};
            case Head: return {0, 0, 0, 0, 0, 0.3f * now.idle + now.fallen};
            case Gun: return {0, 0, 0, -0.7f * now.fallen, 0.3f * swing - 1.55f * now.poised, 0};
            case Arm: return {0, 0, 0, now.fallen, -0.4f * swing + 0.4f * now.poised, 0};
            case LeftThigh:
            case RightThigh:
                return {0, 0, 0, 0.2f * side * now.fallen, 0.42f * side * swing - 0.3f * lift, 0};
            default: return {0, 0, 0, 0, 0.9f * lift, 0};
        }
    });
}

// It scuttles on four legs, and rears to sting.
Bytes crawler() {
    constexpr int kBody = 0;
    constexpr int kLegs = 4;
    StudioModel model{.bones = {{"body", -1, {0, 0, 14}}}, .sequences = sequencesOf(3.5f, 0.55f)};
    Shapes shapes;
    shapes.cylinder(Coal, kBody, {}, {0, 0, 3}, 8, 8);
    shapes.cylinder(Amber, kBody, {0, 0, 4}, {0, 0, 1.5f}, 9.5f, 8);
    shapes.cylinder(Steel, kBody, {-1, 0, 6.5f}, {0, 0, 1}, 5, 8);
    shapes.cylinder(Lamp, kBody, {-1, 0, 8}, {0, 0, 0.8f}, 1.6f, 8);
    shapes.box(Chalk, kBody, {{6, -4.5f, -2}, {12, 4.5f, 3.5f}});
    for (const float y : {-2.2f, 2.2f}) {
        shapes.cylinder(Lamp, kBody, {12, y, 1.2f}, {0.5f, 0, 0}, 1.4f, 10);
        shapes.rod(Steel, kBody, {10, y * 1.5f, -2}, {18, y, -4}, 0.6f);
    }
    for (int leg = 1; leg <= kLegs; ++leg) {
        const float yaw = kPi / 2 * (static_cast<float>(leg) - 0.5f);
        model.bones.push_back(
            {"leg " + std::to_string(leg), kBody, {7 * std::cos(yaw), 7 * std::sin(yaw), 0, 0, 0, yaw}});
        shapes.rod(Steel, leg, {}, {8, 0, 6}, 1.2f);
        shapes.cylinder(Coal, leg, {8, 0, 6}, {0, 1.8f, 0}, 2, 8);
        shapes.rod(Amber, leg, {8, 0, 6}, {12, 0, -4}, 1.6f);
        shapes.rod(Coal, leg, {12, 0, -4}, {14, 0, -14}, 0.8f);
    }
    return shapes.finish(model, [&](const KeyframeId& id) -> Keyframe {
        const Moment now(model, id);
        if (id.bone == kBody)
            return {0,
                    0,
                    0.4f * now.idle + 6 * now.poised - 10 * now.fallen,
                    0.2f * now.fallen,
                    -0.6f * now.poised,
                    0};
        const float phase = now.turn + kPi * static_cast<float>(id.bone);  // Diagonal legs move together.
        const float forward = id.bone <= kLegs / 2 ? -1 : 1;
        return {0,
                0,
                0,
                0,
                -0.35f * now.walking * std::max(std::cos(phase), 0.0f) - 0.75f * now.fallen,
                0.4f * now.walking * forward * std::sin(phase)};
    });
}

}  // namespace

std::vector<NamedFile> buildRobots() {
    return {{"warden", warden()}, {"crawler", crawler()}};
}

}  // namespace fl::range
