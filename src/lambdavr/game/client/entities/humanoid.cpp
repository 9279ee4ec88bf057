#include "lambdavr/game/client/entities/humanoid.h"

#include <algorithm>
#include <cmath>

#include <glm/gtc/quaternion.hpp>

#include "core/base/text.h"

namespace fl::client {
namespace {

using goldsrc::StudioModel;

// In lower case, with a space round each: "Bip01 L_Hand" and "handL" both have " l " and " hand ".
std::string wordsOf(std::string_view name) {
    std::string words = " ";
    for (char before = ' '; const char letter : name) {
        const char lower = toLower(letter);
        if (lower != letter && before >= 'a' && before <= 'z') words += ' ';
        words += lower >= 'a' && lower <= 'z' ? lower : ' ';
        before = letter;
    }
    return words + ' ';
}

// The first that has one of these words. Parents come before their children.
std::optional<int> boneNamed(const StudioModel& model, std::initializer_list<std::string_view> parts,
                             std::initializer_list<std::string_view> sides = {" "}) {
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        const std::string words = wordsOf(model.bones[bone].name);
        const auto has = [&](std::string_view word) { return words.find(word) != std::string::npos; };
        if (std::ranges::any_of(parts, has) && std::ranges::any_of(sides, has)) return bone;
    }
    return std::nullopt;
}

std::array<std::optional<Humanoid::Limb>, 2> limbsEndingIn(const StudioModel& model,
                                                           std::initializer_list<std::string_view> parts) {
    const auto limbOf = [&](std::optional<int> end) -> std::optional<Humanoid::Limb> {
        const int middle = end ? model.bones[*end].parent : -1;
        const int root = middle >= 0 ? model.bones[middle].parent : -1;
        if (root < 0 || model.bones[root].parent < 0) return std::nullopt;
        return Humanoid::Limb{root, middle, *end};
    };
    return {limbOf(boneNamed(model, parts, {" l ", " left", " lhand ", " lfoot "})),
            limbOf(boneNamed(model, parts, {" r ", " right", " rhand ", " rfoot "}))};
}

Vec3 nearestAxis(Vec3 direction) {
    const Vec3 size = glm::abs(direction);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    Vec3 result;
    result[axis] = direction[axis] < 0 ? -1 : 1;
    return result;
}

// Of a hand whose fingers point `along`. At rest a thumb points forward, or up if the arm does not hang.
Quat handInFrame(const Pose& hand, Vec3 along, Vec3 forward) {
    const Quat toBone = glm::conjugate(hand.orientation);
    const Vec3 fingers = nearestAxis(toBone * along);
    const Vec3 thumb = toBone * (forward + Vec3(0, 0, 0.5f));
    const Vec3 up = nearestAxis(thumb - fingers * glm::dot(thumb, fingers));
    return glm::conjugate(glm::normalize(glm::quat_cast(Mat3(fingers, glm::cross(up, fingers), up))));
}

// As it was modelled: upright and even, but facing any way.
world::Bones restOf(const StudioModel& model) {
    world::Bones bones;
    for (size_t index = 0; const goldsrc::Bone& bone : model.bones) {
        const auto& [x, y, z, roll, pitch, yaw] = bone.rest;
        bones[index++] = {Quat(Vec3(roll, pitch, yaw)), {x, y, z}};
    }
    world::chainBones(model, {}, bones);
    return bones;
}

}  // namespace

std::vector<BoneSet> branchesOf(const StudioModel& model) {
    std::vector<BoneSet> branches(model.bones.size());
    for (size_t bone = branches.size(); bone-- > 0;) {
        branches[bone].set(bone);
        if (const int parent = model.bones[bone].parent; parent >= 0) branches[parent] |= branches[bone];
    }
    return branches;
}

Humanoid::Humanoid(const StudioModel& model)
    : branches(branchesOf(model)),
      head(boneNamed(model, {" head "})),
      arms(limbsEndingIn(model, {"hand ", " wrist "})),
      legs(limbsEndingIn(model, {"foot ", " ankle "})) {
    for (int bone = head && legs[0] && legs[1] ? model.bones[*head].parent : -1;
         bone >= 0 && !branches[bone][legs[0]->root] && !branches[bone][legs[1]->root];
         bone = model.bones[bone].parent) {
        if (!arms[1] || branches[bone][arms[1]->root]) spine.insert(spine.begin(), bone);
    }

    world::Bones rest = restOf(model);
    float yaw = 0;
    if (arms[0] && arms[1]) {
        const Vec3 left = rest[arms[0]->root].position - rest[arms[1]->root].position;
        yaw = std::atan2(-left.x, left.y);
    } else {
        world::poseBones(model, {}, {}, rest);
    }
    const Quat facing = glm::angleAxis(yaw, Vec3(0, 0, 1));
    if (head) headInFrame = glm::conjugate(facing) * rest[*head].orientation;
    for (size_t side = 0; side < arms.size(); ++side) {
        if (!arms[side]) continue;
        const Pose& hand = rest[arms[side]->end];
        // A biped's hands are known, however it was posed.
        handsInFrame[side] = wordsOf(model.bones[arms[side]->end].name).starts_with(" bip ")
                                 ? glm::angleAxis(side == 0 ? kPi : 0, Vec3(1, 0, 0))
                                 : handInFrame(hand, hand.position - rest[arms[side]->middle].position,
                                               facing * Vec3(1, 0, 0));
    }
}

}  // namespace fl::client
