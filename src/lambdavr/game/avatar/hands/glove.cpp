#include "lambdavr/game/avatar/hands/glove.h"

#include "goldsrc/world/angles.h"
#include "lambdavr/game/avatar/hands/loft.h"

namespace fl::hands {
namespace {

using enum Paint;

// In map units, which are 2.5 cm. The palm is to the right of the handle, and the fingers curl to the left.
struct Digit {
    Vec3 root;
    Vec3 angles;  // Of the first joint: roll, pitch and yaw in degrees.
    float radius;
    std::array<float, 3> lengths;
    std::array<float, 3> relaxed;  // Each joint's curl, in degrees.
    std::array<float, 3> closed;
};

constexpr Digit kDigits[] = {
    {{0.6f, -1.25f, 1.2f}, {0, -7, 0}, 0.42f, {1.55f, 0.95f, 0.65f}, {8, 16, 10}, {22, 58, 42}},
    {{0.6f, -1.3f, 0.38f}, {0, -1, 0}, 0.43f, {1.7f, 1.05f, 0.7f}, {14, 24, 12}, {54, 72, 42}},
    {{0.45f, -1.25f, -0.44f}, {0, 4, 0}, 0.41f, {1.6f, 1, 0.68f}, {19, 28, 14}, {56, 72, 42}},
    {{0.2f, -1.15f, -1.2f}, {0, 10, 0}, 0.37f, {1.25f, 0.8f, 0.58f}, {24, 30, 16}, {54, 66, 44}},
    {{-2.1f, -0.75f, 0.7f}, {0, -24, 0}, 0.52f, {1.5f, 1.15f, 0.8f}, {26, -4, -10}, {62, -42, -26}},
};

Pose at(Vec3 position, Vec3 viewAngles = {}) {
    return {world::orientationOf(viewAngles), position};
}

void addPalm(Loft& loft) {
    constexpr Ring kPalm[] = {{-3.1f, 0.66f}, {-2.4f, 0.78f}, {-1.4f, 0.96f}, {-0.2f, 1},
                              {0.5f, 0.94f},  {0.85f, 0.62f}, {0.9f, 0}};
    constexpr Ring kCuff[] = {{-1.7f, 0},     {-1.7f, 1.05f}, {-1.7f, 1.05f}, {-1.55f, 1.2f},
                              {-0.3f, 1.06f}, {0, 0.9f},      {0, 0.9f},      {0.05f, 0}};
    constexpr Ring kBand[] = {{-1.15f, 1.1f}, {-1.1f, 1.23f}, {-0.7f, 1.19f}, {-0.65f, 1.05f}};
    loft.add({Rubber, 0, at({0, -1.25f, 0}, {0, -3, 0}), {0.64f, 1.68f}, 0.3f}, kPalm);
    const Pose wrist = at({-2.8f, -1.05f, -0.05f}, {0, -6, 0});
    loft.add({Plate, 0, wrist, {0.85f, 1.2f}, 0.15f}, kCuff);
    loft.add({Accent, 0, wrist, {0.85f, 1.2f}, 0.15f}, kBand);
    loft.addRounded({Accent, 0, at({-1.9f, -1.72f, 0}, {0, -4, 0}), {0.24f, 1.15f}, 0.45f}, 1.5f, 0.75f, 1,
                    0.3f);
}

void addDigit(Loft& loft, const Digit& digit, std::vector<goldsrc::Bone>& bones) {
    constexpr float kTaper = 0.93f;
    const bool isThumb = &digit == &kDigits[4];
    float radius = digit.radius;
    for (size_t joint = 0; joint < 3; ++joint) {
        const int bone = static_cast<int>(bones.size());
        const Vec3 place = joint == 0 ? digit.root : Vec3(digit.lengths[joint - 1], 0, 0);
        const Vec3 turn =
            glm::radians((joint == 0 ? digit.angles : Vec3(0)) + Vec3(0, 0, digit.relaxed[joint]));
        bones.push_back(
            {"finger", joint == 0 ? 0 : bone - 1, {place.x, place.y, place.z, turn.x, turn.y, turn.z}});

        const float length = digit.lengths[joint];
        loft.addRounded({Rubber, bone}, length, radius, radius * kTaper, radius * 0.9f);
        if (joint < 2 && !isThumb)
            loft.addRounded({Plate, bone, at({0.12f, -radius * 0.72f, 0}), {0.5f, 0.78f}, 0.4f},
                            length - 0.45f, radius, radius * kTaper, 0.15f);
        radius *= kTaper;
    }
}

}  // namespace

goldsrc::ModelPtr makeGlove() {
    Loft loft;
    goldsrc::StudioModel model{.bones = {{"palm"}}, .sequences = {{.name = "close", .frameCount = 2}}};
    addPalm(loft);
    for (const Digit& digit : kDigits) addDigit(loft, digit, model.bones);
    return loft.finish("glove", std::move(model), [](const goldsrc::KeyframeId& id) -> goldsrc::Keyframe {
        if (id.bone == 0 || id.frame == 0) return {};
        const Digit& digit = kDigits[(id.bone - 1) / 3];
        const int joint = (id.bone - 1) % 3;
        return {0, 0, 0, 0, 0, glm::radians(digit.closed[joint] - digit.relaxed[joint])};
    });
}

goldsrc::ModelPtr makeTorch() {
    constexpr Ring kBezel[] = {{-0.9f, 0.85f}, {-0.45f, 1.18f}, {-0.45f, 1.18f}, {0, 1.18f},
                               {0, 1.18f},     {0, 0.98f},      {0, 0.98f},      {-0.2f, 0.95f}};
    constexpr Ring kLens[] = {{-0.2f, 0.98f}, {-0.08f, 0.55f}, {-0.05f, 0}};
    Loft loft;
    const Vec3 upward(-90, 0, 0);
    loft.addRounded({Plate, 0, at({0.1f, 0, -2.3f}, upward)}, 5.2f, 0.68f, 0.68f, 0.1f);
    loft.addRounded({Accent, 0, at({0.1f, 0, -2.7f}, upward)}, 0.5f, 0.82f, 0.82f, 0.15f);
    loft.addRounded({Accent, 0, at({-0.5f, 0, kTorchLens.z}), Vec2(1), 0.2f}, 2.2f, 0.86f, 0.86f, 0.5f);
    loft.add({Rubber, 0, at(kTorchLens)}, kBezel);
    loft.add({Lens, 0, at(kTorchLens)}, kLens);
    return loft.finish("torch", {.bones = {{"torch"}}, .sequences = {{.name = "still"}}});
}

}  // namespace fl::hands
