#include "lambdavr/game/avatar/hands/anatomy.h"

#include <algorithm>
#include <cmath>

#include "core/base/parse.h"
#include "lambdavr/game/server/players/posture.h"

namespace fl::hands {
namespace {

using goldsrc::StudioModel;
using std::ranges::all_of;
using std::ranges::any_of;

constexpr float kFewestHandCorners = 72;

world::Animation idleOf(const StudioModel& model) {
    for (int index = 0; index < std::ssize(model.sequences); ++index) {
        if (toLower(model.sequences[index].name).find("idle") != std::string::npos)
            return {.sequence = index};
    }
    return {.frame = static_cast<float>(model.sequences[0].frameCount - 1)};  // Where a draw ends.
}

enum class Wear {
    Weapon,   // Nothing says otherwise.
    Skin,     // An arm may wear it.
    Clothes,  // Only an arm would.
};

Wear wearOf(const goldsrc::StudioTexture& texture) {
    if (server::fitsAny({"*glove*", "*sleeve*", "*forearm*", "*knuckle*"}, texture.name.c_str()))
        return texture.chrome ? Wear::Skin : Wear::Clothes;
    const bool isSkin = hasWord(texture.name, {"hand", "hands", "arm", "arms", "finger", "fingers", "thumb",
                                               "cuff", "skin", "fatigues", "player"});
    return isSkin ? Wear::Skin : Wear::Weapon;
}

class ArmSearch {
public:
    ArmSearch(const StudioModel& model, const world::Bones& bones, const std::vector<Shell>& shells)
        : bones_(bones), shells_(shells), hands_(handsOf(model, bones)) {
        for (const goldsrc::StudioTexture& texture : model.textures) wear_.push_back(wearOf(texture));
        learnSkin(model);
        std::erase_if(hands_, [&](const Hand& hand) { return !hand.certain && isWeapons(hand); });
        limbs_ = limbsOf(model, hands_);
        learnSleeves(model);
        growLimbs(model);
    }

    const std::vector<Hand>& hands() const { return hands_; }

    // False if some of an arm is in one piece with the weapon, and cannot be told from it.
    bool hide() const {
        std::vector<bool> shared(wear_.size());
        for (const Shell& shell : shells_) {
            for (const Triangle* triangle : shell.triangles) {
                if (!isArms(*triangle)) shared[triangle->texture] = true;
            }
        }
        bool separable = true;
        for (const Shell& shell : shells_) {
            const bool isMixed = !all_of(shell.triangles, [&](const Triangle* one) { return isArms(*one); });
            const bool bends = shell.bones.count() > 1;
            for (Triangle* triangle : shell.triangles) {
                if (!isArms(*triangle)) continue;
                const bool inDoubt = shared[triangle->texture] && wear_[triangle->texture] != Wear::Clothes &&
                                     wristOf(*triangle) && (isMixed || !bends);
                triangle->hidden = !inDoubt;
                separable = separable && !(inDoubt && isMixed && coversHand(shell));
            }
        }
        return separable;
    }

private:
    bool isSkin(const Triangle* triangle) const { return wear_[triangle->texture] != Wear::Weapon; }

    bool isAllSkin(const Shell& shell) const {
        return all_of(shell.triangles, [&](const Triangle* one) { return isSkin(one); });
    }

    bool coversHand(const Shell& shell) const {
        return any_of(hands_,
                      [&](const Hand& hand) { return hand.certain && hand.isCoveredBy(shell.bones); });
    }

    // If it moves with nothing but a hand's own bone, as a gun may.
    std::optional<Vec3> wristOf(const Triangle& triangle) const {
        const int bone = triangle.bones[0];
        if (std::ranges::count(triangle.bones, bone) < 3 ||
            std::ranges::count(hands_, bone, &Hand::bone) == 0)
            return std::nullopt;
        return bones_[bone].position;
    }

    bool isArms(const Triangle& triangle) const {
        if (!isSkin(&triangle) || !all_of(triangle.bones, [&](uint8_t bone) { return limbs_[bone]; }))
            return false;
        const std::optional<Vec3> wrist = wristOf(triangle);
        return !wrist || wear_[triangle.texture] == Wear::Clothes ||
               all_of(triangle.corners,
                      [&](Vec3 corner) { return glm::distance(corner, *wrist) < kLongestHandUnits; });
    }

    // A texture is skin, whatever its name, if it stretches over the fingers of what is certainly a hand.
    void learnSkin(const StudioModel& model) {
        std::vector<BoneSet> stretched(wear_.size());
        for (const Shell& shell : shells_) {
            if (shell.bones.count() == 1) continue;
            for (const Triangle* triangle : shell.triangles) {
                for (const uint8_t bone : triangle->bones) stretched[triangle->texture].set(bone);
            }
        }
        for (size_t texture = 0; texture < wear_.size(); ++texture) {
            if (!coversHand({.bones = stretched[texture]})) continue;
            const bool saysSo = hasWord(model.textures[texture].name, {"hand", "hands"});
            wear_[texture] = std::max(wear_[texture], saysSo ? Wear::Clothes : Wear::Skin);
        }
    }

    // It is on that hand's forearm, upper arm or a bone beside them, and ends at the wrist.
    bool isSleeve(const StudioModel& model, const Shell& shell, const Hand& hand) const {
        constexpr float kCuffUnits = 2;
        const int elbow = model.bones[hand.bone].parent;
        // Only by its name, because a hand may as well hang from a magazine's bone.
        if (!hand.certain || elbow < 0 || !hasWord(model.bones[elbow].name, {"arm", "forearm"})) return false;
        BoneSet arm;
        for (int bone = 0; bone < std::ssize(model.bones); ++bone)
            arm[bone] =
                bone == elbow || bone == model.bones[elbow].parent || model.bones[bone].parent == elbow;
        if ((shell.bones & ~arm.reset(hand.bone)).any()) return false;

        const Vec3 wrist = bones_[hand.bone].position;
        const Vec3 forearm = wrist - bones_[elbow].position;
        return all_of(shell.triangles, [&](const Triangle* one) {
            return glm::dot(one->corners[0] - wrist, forearm) < kCuffUnits * glm::length(forearm);
        });
    }

    // A texture is skin too if it is only on bones that carry nothing but skin and sleeves.
    void learnSleeves(const StudioModel& model) {
        BoneSet others = ~limbs_;
        for (const Shell& shell : shells_) {
            if (!isAllSkin(shell) &&
                !any_of(hands_, [&](const Hand& hand) { return isSleeve(model, shell, hand); }))
                others |= shell.bones;
        }
        std::vector<bool> isOthers(wear_.size());
        for (const Shell& shell : shells_) {
            for (const Triangle* triangle : shell.triangles) {
                if ((shell.bones & others).any()) isOthers[triangle->texture] = true;
            }
        }
        for (size_t texture = 0; texture < wear_.size(); ++texture) {
            if (!isOthers[texture]) wear_[texture] = std::max(wear_[texture], Wear::Skin);
        }
    }

    // Its fingers carry something other than skin: a bow, or legs.
    bool isWeapons(const Hand& hand) const {
        BoneSet bare;
        BoneSet other;
        for (const Shell& shell : shells_) (isAllSkin(shell) ? bare : other) |= shell.bones;
        return hand.fingers.size() >= kFewestFingers && !hand.isCoveredBy(bare & ~other);
    }

    // A forearm may have a bone of its own, and a hand without fingers nothing but its glove to show for it.
    void growLimbs(const StudioModel& model) {
        for (const Shell& shell : shells_) {
            if (!isAllSkin(shell)) continue;
            if (any_of(shell.triangles,
                       [&](const Triangle* one) { return wear_[one->texture] == Wear::Clothes; }))
                limbs_ |= shell.bones;
            for (const Hand& hand : hands_) {
                if (hand.isCoveredBy(shell.bones)) addForearm(hand, shell);
            }
        }

        // A chrome glove, which is no atlas, goes on from the arm to its fingertips.
        const auto isChrome = [&](const Triangle* one) {
            return isSkin(one) && model.textures[one->texture].chrome;
        };
        BoneSet carriers;
        for (const Shell& shell : shells_) {
            if (!isAllSkin(shell)) carriers |= shell.bones;
        }
        for (const Shell& shell : shells_) {
            if ((shell.bones & limbs_ & ~carriers).any() && all_of(shell.triangles, isChrome))
                limbs_ |= shell.bones & ~carriers;
        }
    }

    // The bones whose skin lies mostly behind the wrist.
    void addForearm(const Hand& hand, const Shell& shell) {
        const Vec3 wrist = bones_[hand.bone].position;
        Vec3 ahead;
        for (const BoneSet& finger : hand.fingers) {
            size_t knuckle = 0;
            while (!finger[knuckle]) ++knuckle;
            ahead += bones_[knuckle].position - wrist;
        }
        std::array<float, goldsrc::kMaxBones> lead{};
        for (const Triangle* triangle : shell.triangles) {
            for (size_t corner = 0; corner < 3; ++corner)
                lead[triangle->bones[corner]] += glm::dot(triangle->corners[corner] - wrist, ahead);
        }
        for (size_t bone = 0; bone < lead.size(); ++bone) {
            if (lead[bone] < 0) limbs_.set(bone);
        }
    }

    const world::Bones& bones_;
    const std::vector<Shell>& shells_;
    std::vector<Hand> hands_;
    std::vector<Wear> wear_;  // By texture.
    BoneSet limbs_;
};

float areaOf(const std::vector<Shell>& shells) {
    float area = 0;
    for (const Shell& shell : shells) {
        for (const Triangle* triangle : shell.triangles) area += triangle->area();
    }
    return area;
}

// A spare magazine waits where a flat screen does not show it. In a headset it would float there. It has
// bones of its own, lies clear of the weapon, and is smaller.
void hideParked(std::vector<Shell> shells) {
    constexpr float kClearUnits = 3;
    constexpr float kLargestShare = 0.4f;
    const auto isOnScreen = [](Vec3 point) {
        return std::abs(point.y) < point.x && std::abs(point.z) < 0.75f * point.x;
    };
    if (std::erase_if(shells,
                      [](const Shell& shell) { return all_of(shell.triangles, &Triangle::hidden); }) == 0)
        return;  // No hand could fetch one.
    const float whole = areaOf(shells);
    std::optional<Box> seen;
    BoneSet seenBones;
    const auto joins = [&](const Shell& shell) {
        if (!(shell.bones & seenBones).any() &&
            !(seen && shell.bounds.overlaps(seen->grownBy(kClearUnits))) &&
            !any_of(shell.triangles, [&](const Triangle* one) { return any_of(one->corners, isOnScreen); }))
            return false;
        seen = shell.bounds.joinedWith(seen.value_or(shell.bounds));
        seenBones |= shell.bones;
        return true;
    };
    for (int round = 0; std::erase_if(shells, joins) > 0; ++round) {
        if (round == goldsrc::kMaxBones) return;
    }
    if (areaOf(shells) > kLargestShare * whole) return;
    for (const Shell& shell : shells) {
        for (Triangle* triangle : shell.triangles) triangle->hidden = true;
    }
}

// The corners of hidden skin that each bone carries: their sum, and in w their number.
using SkinSums = std::array<Vec4, goldsrc::kMaxBones>;

SkinSums skinSumsOf(const std::vector<Triangle>& triangles) {
    SkinSums sums{};
    for (const Triangle& triangle : triangles) {
        for (size_t corner = 0; triangle.hidden && corner < 3; ++corner)
            sums[triangle.bones[corner]] += Vec4(triangle.corners[corner], 1);
    }
    return sums;
}

// Fingers curl round a handle, so it is amid their joints, or amid their skin if they have no joints. A bare
// wrist has it in the nearest of the weapon.
Vec3 fistOf(const StudioModel& model, const Hand& hand, const Vec4& skin, const Anatomy& anatomy) {
    constexpr float kPalmUnits = 3;
    const Vec3 wrist = anatomy.bones[hand.bone].position;
    if (hasWord(model.bones[hand.bone].name, {"fist"})) return wrist;

    Vec4 sum(0);
    if (hand.fingers.size() >= kFewestFingers) {
        for (const BoneSet& finger : hand.fingers) {
            for (size_t bone = 0; bone < model.bones.size(); ++bone) {
                if (finger[bone]) sum += Vec4(anatomy.bones[bone].position, 1);
            }
        }
    } else if (skin.w >= kFewestHandCorners) {
        sum = skin;
    } else {
        sum = Vec4(nearestOn(anatomy.weapon, wrist), 1);
        const float reach = glm::distance(Vec3(sum), wrist) + kPalmUnits;
        for (const Triangle& triangle : anatomy.weapon) {
            for (const Vec3& corner : triangle.corners) {
                if (glm::distance(corner, wrist) <= reach) sum += Vec4(corner, 1);
            }
        }
    }
    return Vec3(sum) / sum.w;
}

// Of the hands that are on the weapon, the trigger's is behind, and comes from the right.
void chooseHand(const StudioModel& model, std::vector<Hand> hands, const SkinSums& skin, Anatomy& anatomy) {
    constexpr float kNearUnits = 10;

    // A hand that never lets go may be bound whole to the weapon's own bone.
    BoneSet carriers;
    for (const Triangle& triangle : anatomy.weapon) carriers.set(triangle.bones[0]);
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        if (skin[bone].w >= kFewestHandCorners && carriers[bone] &&
            std::ranges::count(hands, bone, &Hand::bone) == 0)
            hands.push_back({bone});
    }
    float best = INFINITY;
    for (const Hand& hand : hands) {
        const Vec3 wrist = anatomy.bones[hand.bone].position;
        if (glm::distance(nearestOn(anatomy.weapon, wrist), wrist) > kNearUnits) continue;
        const Vec3 fist = fistOf(model, hand, skin[hand.bone], anatomy);
        const float rank = fist.x + 2 * wrist.y;
        if (rank >= best) continue;
        best = rank;
        anatomy.hand = hand.bone;
        anatomy.fist = fist;
    }
}

}  // namespace

Vec3 nearestOn(const std::vector<Triangle>& triangles, Vec3 point) {
    Vec3 nearest = triangles.front().corners[0];
    for (const Triangle& triangle : triangles) {
        if (const Vec3 place = triangle.nearestTo(point);
            glm::distance(place, point) < glm::distance(nearest, point))
            nearest = place;
    }
    return nearest;
}

Anatomy anatomyOf(const StudioModel& model, const std::optional<std::vector<std::string>>& hiddenTextures) {
    Anatomy anatomy;
    world::poseBones(model, idleOf(model), {}, anatomy.bones);
    std::vector<Triangle> triangles = trianglesOf(model, anatomy.bones);
    const std::vector<Shell> shells = shellsOf(triangles);
    const ArmSearch arms(model, anatomy.bones, shells);
    if (hiddenTextures) {
        for (Triangle& triangle : triangles)
            triangle.hidden = server::fitsAny(*hiddenTextures, model.textures[triangle.texture].name.c_str());
    } else {
        anatomy.separable = arms.hide();
        hideParked(shells);
    }

    for (const Triangle& triangle : triangles) {
        anatomy.hidden.push_back(triangle.hidden);
        if (triangle.hidden || !triangle.usual) continue;
        if (anatomy.weapon.empty()) anatomy.weaponBounds = {triangle.corners[0], triangle.corners[0]};
        anatomy.weapon.push_back(triangle);
        for (const Vec3& corner : triangle.corners)
            anatomy.weaponBounds = anatomy.weaponBounds.joinedWith({corner, corner});
    }
    if (anatomy.weapon.empty()) {
        anatomy.separable = false;
    } else {
        chooseHand(model, arms.hands(), skinSumsOf(triangles), anatomy);
    }
    return anatomy;
}

}  // namespace fl::hands
