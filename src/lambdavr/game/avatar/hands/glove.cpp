#include "lambdavr/game/avatar/hands/glove.h"

#include <algorithm>

#include "goldsrc/world/angles.h"
#include "lambdavr/game/avatar/hands/loft.h"

namespace fl::hands {
namespace {

using enum Paint;

constexpr size_t kJoints = 3;

// In map units, which are 2.5 cm. The palm is to the right of the handle, and the fingers curl to the left.
struct Digit {
    Vec3 root;
    Vec3 openAngles;  // Of the first joint: pitch down, yaw and roll, in degrees.
    Vec3 closedAngles;
    float radius;
    std::array<float, kJoints> lengths;
    std::array<float, kJoints> closed;  // Each joint's bend, in degrees.
};

constexpr Digit kDigits[] = {
    {{0.45f, -1.3f, 1.3f}, {-7, 0, 0}, {-2, 0, 0}, 0.49f, {1.6f, 1, 0.62f}, {66, 92, 52}},
    {{0.55f, -1.38f, 0.4f}, {-1, 2, 0}, {0, 0, 0}, 0.5f, {1.75f, 1.1f, 0.66f}, {76, 92, 52}},
    {{0.4f, -1.32f, -0.5f}, {5, 4, 0}, {1, 0, 0}, 0.48f, {1.62f, 1.02f, 0.64f}, {78, 92, 52}},
    {{0.12f, -1.18f, -1.33f}, {13, 6, 0}, {2, 0, 0}, 0.44f, {1.28f, 0.8f, 0.56f}, {78, 88, 54}},
    {{-2.2f, -0.75f, 0.75f}, {-48, 22, 0}, {-22, 62, 30}, 0.62f, {1.5f, 1.15f, 0.75f}, {0, -44, -42}},
};

Pose at(Vec3 position, Vec3 viewAngles = {}) {
    return {world::orientationOf(viewAngles), position};
}

std::array<Pose, kJoints> jointsOf(const Digit& digit, float curl) {
    std::array<Pose, kJoints> joints;
    Pose pose = at(digit.root, glm::mix(digit.openAngles, digit.closedAngles, curl));
    for (size_t joint = 0; joint < kJoints; ++joint) {
        pose.orientation *= glm::angleAxis(glm::radians(digit.closed[joint] * curl), Vec3(0, 0, 1));
        joints[joint] = pose;
        pose.position = pose * Vec3(digit.lengths[joint], 0, 0);
    }
    return joints;
}

void addPalm(Loft& loft) {
    constexpr Ring kPalm[] = {
        {-3.2f, 0.62f, 0.3f}, {-2.6f, 0.7f, 0.75f}, {-1.8f, 0.9f},  {-0.9f, 1}, {0.1f, 1},
        {0.6f, 0.88f, 0.8f},  {0.85f, 0.55f, 0.6f}, {0.9f, 0, 0.5f}};
    loft.add({Rubber, 0, at({0, -1.3f, 0}, {0, -2, 0}), {0.7f, 1.86f}, 0.3f}, kPalm);
    loft.addRounded({Pad, 0, at({-2.2f, -0.85f, -0.7f}, {10, 0, 0}), {0.7f, 1}}, 1.6f, 0.62f, 0.6f, 0.6f);
    loft.addRounded({Pad, 0, at({0, -0.85f, -1.25f}, {-90, 0, 0}), {0.6f, 1}}, 2.5f, 0.5f, 0.55f, 0.4f);

    // The plates on its back.
    loft.addRounded({Accent, 0, at({-2.05f, -1.76f, 0}, {0, -5, 0}), {0.27f, 1.3f}, 0.5f}, 1.5f, 0.68f, 1,
                    0.22f);
    loft.addRounded({Plate, 0, at({0.1f, -1.82f, -1.3f}, {-86, 0, 0}), {0.62f, 1}, 0.35f}, 2.65f, 0.42f,
                    0.48f, 0.3f);
}

// It ends in a rim round a dark hollow, so that it reads as a gauntlet and not as an arm cut off.
void addCuff(Loft& loft) {
    constexpr Ring kFolds[] = {{-0.9f, 0.9f, 0.3f},   {-0.7f, 1},    {-0.5f, 0.9f, 0.35f}, {-0.3f, 0.98f},
                               {-0.1f, 0.88f, 0.35f}, {0.1f, 0.95f}, {0.5f, 0.8f, 0.6f}};
    constexpr Ring kSleeve[] = {{-3, 1.24f, 0.55f}, {-2.7f, 1.25f},       {-1.7f, 1.16f},
                                {-1, 1.08f},        {-0.8f, 1.02f, 0.7f}, {-0.75f, 0.85f, 0.3f}};
    constexpr Ring kBand[] = {{-1.55f, 1.1f, 0.3f}, {-1.5f, 1.2f}, {-1.15f, 1.16f}, {-1.1f, 1.05f, 0.3f}};
    constexpr Ring kRim[] = {{-2.2f, 0, 0},  {-2.3f, 0.95f, 0}, {-3.3f, 1.08f, 0.5f}, {-3.45f, 1.2f},
                             {-3.3f, 1.34f}, {-3, 1.34f},       {-2.85f, 1.2f, 0.4f}};
    const auto tube = [](Paint paint) {
        return Tube{paint, 0, at({-2.8f, -1.12f, -0.05f}, {0, -4, 0}), {0.86f, 1.16f}, 0.12f};
    };
    loft.add(tube(Rubber), kFolds);
    loft.add(tube(Accent), kSleeve);
    loft.add(tube(Plate), kBand);
    loft.add(tube(Rubber), kRim);
}

void addDigit(Loft& loft, const Digit& digit, std::vector<goldsrc::Bone>& bones) {
    constexpr float kTaper = 0.94f;
    const bool isThumb = &digit == &kDigits[kThumb];
    float radius = digit.radius;
    for (size_t joint = 0; joint < kJoints; ++joint) {
        const int bone = static_cast<int>(bones.size());
        bones.push_back({"finger"});
        const float length = digit.lengths[joint];
        const float root = radius * (joint == 2 ? 1.07f : isThumb && joint == 0 ? 1.3f : 1);
        loft.addRounded({joint == 2 ? Pad : Rubber, bone}, length, root, radius * kTaper, radius * 0.95f);
        if (joint == (isThumb ? 1 : 0) || (joint == 1 && !isThumb))
            loft.addRounded(
                {Plate, bone, at({0.3f, radius * (isThumb ? 0.66f : -0.66f), 0}), {0.48f, 0.72f}, 0.4f},
                length - 0.65f, radius, radius * kTaper, 0.15f);
        radius *= kTaper;
    }
}

bool touches(const Digit& digit, float curl, const std::vector<Triangle>& held) {
    const float inward = digit.radius * (&digit == &kDigits[kThumb] ? -0.5f : 0.5f);
    const std::array<Pose, kJoints> joints = jointsOf(digit, curl);
    for (size_t joint = 1; joint < kJoints; ++joint) {
        const Vec3 from = joints[joint] * Vec3(0, inward, 0);
        const Vec3 to = joints[joint] * Vec3(digit.lengths[joint], inward, 0);
        if (std::ranges::any_of(held, [&](const Triangle& one) { return one.isCrossedBy(from, to); }))
            return true;
    }
    return false;
}

goldsrc::StudioModel rigidModel() {
    return {.bones = {{"root"}}, .sequences = {{.name = "still"}}};
}

}  // namespace

goldsrc::ModelPtr makeGlove() {
    Loft loft;
    goldsrc::StudioModel model = rigidModel();
    addPalm(loft);
    addCuff(loft);
    for (const Digit& digit : kDigits) addDigit(loft, digit, model.bones);
    return loft.finish("glove", std::move(model));
}

std::vector<Pose> gloveBones(const Curls& curls) {
    std::vector<Pose> bones(1 + curls.size() * kJoints);
    for (size_t digit = 0; digit < curls.size(); ++digit)
        std::ranges::copy(jointsOf(kDigits[digit], curls[digit]), &bones[1 + digit * kJoints]);
    return bones;
}

Curls curlsRound(std::vector<Triangle> held) {
    constexpr float kFingersReach = 4.5f;
    constexpr float kStep = 0.06f;
    constexpr float kLoosest = 0.4f;  // It must still look like a grip, if the weapon is too thick for one.
    constexpr float kTightest = 0.88f;
    std::erase_if(held, [](const Triangle& one) { return glm::length(one.nearestTo({})) > kFingersReach; });
    Curls curls{};
    for (size_t digit = 0; digit < curls.size(); ++digit) {
        float& curl = curls[digit] = kLoosest;
        while (curl < kTightest && !touches(kDigits[digit], curl, held)) curl += kStep;
    }
    return curls;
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
    return loft.finish("torch", rigidModel());
}

goldsrc::ModelPtr makeMagazine() {
    Loft loft;
    const Vec3 upward(-90, 0, 0);
    loft.addRounded({Plate, 0, at({0.1f, 0, -2.2f}, upward), {0.5f, 0.85f}, 0.7f}, 5.2f, 1, 1, 0.05f);
    loft.addRounded({Accent, 0, at({0.1f, 0, -2.5f}, upward), {0.6f, 1}, 0.7f}, 0.35f, 1, 1, 0.08f);
    loft.addRounded({Accent, 0, at({-0.45f, 0, 3.15f})}, 0.9f, 0.26f, 0.24f, 0.3f);
    return loft.finish("magazine", rigidModel());
}

}  // namespace fl::hands
