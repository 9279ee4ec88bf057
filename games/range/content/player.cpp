// The player, as others see them. The engine knows a head, hands and feet by these bones' names.
#include "../shared.h"
#include "content.h"
#include "shapes.h"

namespace fl::range {
namespace {

using enum Paint;
using goldsrc::Keyframe;

// Each limb is the left one, and is followed by the right.
enum Part { Hips, Chest, Head, UpperArm, Forearm = 5, Hand = 7, Thigh = 9, Shin = 11, Foot = 13 };

constexpr float kBoneUnits = 16.5f;  // Of a thigh, and of a shin.

// The origin is the middle of the hull.
std::vector<goldsrc::Bone> skeleton() {
    std::vector<goldsrc::Bone> bones{{"hips"}, {"chest", Hips, {0, 0, 3}}, {"head", Chest, {0, 0, 22}}};
    const auto addPair = [&](const std::string& name, int parent, float y, float z) {
        bones.push_back({"left " + name, parent, {0, y, z}});
        bones.push_back({"right " + name, parent < UpperArm ? parent : parent + 1, {0, -y, z}});
    };
    addPair("upper arm", Chest, 8.5f, 17);
    addPair("forearm", UpperArm, 0, -11.5f);
    addPair("hand", Forearm, 0, -10.5f);
    addPair("thigh", Hips, 4, -1);
    addPair("shin", Thigh, 0, -kBoneUnits);
    addPair("foot", Shin, 0, -kBoneUnits);
    return bones;
}

std::vector<goldsrc::Sequence> sequences() {
    constexpr int kWalking = 3;  // ACT_WALK and ACT_CROUCH.
    constexpr int kCrawling = 17;
    const auto loop = [](const char* name, int activity, float strideUnits) {
        return goldsrc::Sequence{.name = name,
                                 .framesPerSecond = 8,
                                 .frameCount = 17,
                                 .loops = true,
                                 .activity = activity,
                                 .bounds = Box{}.grownBy(48),
                                 .linearMovement = {strideUnits, 0, 0}};
    };
    // In the order of PlayerAnimation.
    return {loop("stand", 0, 0),
            loop("walk", kWalking, 120),
            loop("crouch", 0, 0),
            loop("crawl", kCrawling, 50),
            {.name = "die", .framesPerSecond = 24, .frameCount = 17, .bounds = Box{}.grownBy(64)}};
}

Shapes suit() {
    Shapes shapes;
    shapes.box(Trousers, Hips, {{-3.8f, -6.6f, -3.5f}, {3.8f, 6.6f, 2}});
    shapes.box(Coal, Hips, {{-4.1f, -6.9f, 1.5f}, {4.1f, 6.9f, 3.5f}});
    shapes.box(Jacket, Chest, {{-3.6f, -6, -1}, {3.6f, 6, 9}});
    shapes.box(Jacket, Chest, {{-4.2f, -7, 8}, {4.6f, 7, 19.5f}});
    shapes.box(Chalk, Chest, {{4.6f, -4, 12}, {5.2f, 4, 17}});
    shapes.box(Coal, Chest, {{-7.5f, -5, 7}, {-4.2f, 5, 18}});
    shapes.rod(Coal, Chest, {0, 0, 19}, {0, 0, 23}, 2.2f);
    shapes.cylinder(Chalk, Head, {0.5f, 0, 4}, {0, 0, 4}, 4.3f, 14);
    shapes.cylinder(Jacket, Head, {0.5f, 0, 8.4f}, {0, 0, 0.7f}, 3.6f, 14);
    shapes.box(Coal, Head, {{2, -3.9f, 2}, {5.6f, 3.9f, 5.6f}});
    for (const int side : {0, 1}) {
        shapes.cylinder(Chalk, UpperArm + side, {}, {0, 2.2f, 0}, 3, 12);
        shapes.rod(Jacket, UpperArm + side, {}, {0, 0, -11.5f}, 2.2f);
        shapes.cylinder(Coal, Forearm + side, {}, {0, 2.1f, 0}, 2.3f, 10);
        shapes.rod(Jacket, Forearm + side, {}, {0, 0, -9}, 1.9f);
        shapes.rod(Coal, Hand + side, {0, 0, 2.5f}, {0, 0, -1.5f}, 1.3f);
        shapes.box(Coal, Hand + side, {{-1.7f, -1.5f, -5.2f}, {1.3f, 1.5f, -1.2f}});
        shapes.rod(Trousers, Thigh + side, {}, {0, 0, -kBoneUnits}, 3.1f);
        shapes.cylinder(Coal, Shin + side, {}, {0, 2.8f, 0}, 3.2f, 10);
        shapes.rod(Trousers, Shin + side, {}, {0, 0, 2 - kBoneUnits}, 2.6f);
        shapes.box(Coal, Foot + side, {{-3, -2.4f, -3}, {7, 2.4f, 0.5f}});
        shapes.rod(Coal, Foot + side, {}, {0, 0, 4}, 2.7f);
    }
    return shapes;
}

// The pitches of a thigh, its shin and its foot, which put the ankle so far ahead of the hip and below it.
Vec3 legTo(Vec2 ankle) {
    const float bend = std::acos(std::min(glm::length(ankle) / (2 * kBoneUnits), 1.0f));
    const float thigh = -std::atan2(ankle.x, ankle.y) - bend;
    return {thigh, 2 * bend, -thigh - 2 * bend};
}

// The right hand points its weapon straight ahead.
Keyframe poseOf(int bone, PlayerAnimation animation, float progress) {
    using enum PlayerAnimation;
    const bool isLow = animation == Crouch || animation == Crawl;
    const bool isLeft = bone % 2 == UpperArm % 2;
    const float step = animation == Walk ? 15.0f : animation == Crawl ? 7.0f : 0.0f;
    const float turn = 2 * kPi * progress + (isLeft ? kPi : 0);
    const float fallen = animation == Die ? progress * progress : 0;
    const float lean = isLow ? 0.75f : 0;
    const Vec2 hips = isLow ? Vec2(-9, -6) : Vec2(0, animation == Walk ? -2.5f : 0);
    const Vec3 leg = legTo({step * std::sin(turn) - hips.x * 0.7f,
                            (isLow ? 14 : 32) + hips.y - step * 0.5f * std::max(std::cos(turn), 0.0f)});
    const auto pitched = [](float radians) { return Keyframe{0, 0, 0, 0, radians, 0}; };
    switch (bone < UpperArm || isLeft ? bone : bone - 1) {
        case Hips: return {hips.x - 10 * fallen, 0, hips.y - 30 * fallen, 0, -1.5f * fallen, 0};
        case Chest: return pitched(lean);
        case Head: return pitched(-lean);
        case UpperArm:
            return {0, 0, 0, isLeft ? fallen : -fallen, ((isLeft ? 0 : -0.6f) - lean) * (1 - fallen), 0};
        case Forearm: return pitched((isLeft ? -0.6f : 0.6f - kPi / 2) * (1 - fallen));
        case Thigh: return pitched(leg[0]);
        case Shin: return pitched(leg[1]);
        case Foot: return pitched(leg[2]);
        default: return {};
    }
}

}  // namespace

Bytes buildPlayer() {
    const goldsrc::StudioModel model{.bones = skeleton(), .sequences = sequences()};
    return suit().finish(model, [&](const goldsrc::KeyframeId& id) {
        return poseOf(id.bone, static_cast<PlayerAnimation>(id.sequence), progressOf(model, id));
    });
}

}  // namespace fl::range
