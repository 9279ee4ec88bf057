#include "lambdavr/game/avatar/hands/limbs.h"

#include <algorithm>
#include <utility>

#include "core/base/parse.h"

namespace fl::hands {
namespace {

using goldsrc::StudioModel;

std::vector<int> childrenOf(const StudioModel& model, int parent) {
    std::vector<int> children;
    for (int bone = parent + 1; bone < std::ssize(model.bones); ++bone) {
        if (model.bones[bone].parent == parent) children.push_back(bone);
    }
    return children;
}

// A finger is a short chain of bones without branches.
Hand handAt(const StudioModel& model, const world::Bones& bones, int wrist) {
    Hand hand{wrist};
    size_t named = 0;
    size_t jointed = 0;
    for (const int knuckle : childrenOf(model, wrist)) {
        BoneSet chain;
        std::vector<int> next{knuckle};
        while (next.size() == 1 &&
               glm::distance(bones[next[0]].position, bones[wrist].position) < kLongestHandUnits) {
            chain.set(next[0]);
            next = childrenOf(model, next[0]);
        }
        const bool isNamed = hasWord(model.bones[knuckle].name, {"finger", "thumb"});
        if (!next.empty() || (chain.count() < 2 && !isNamed)) continue;
        hand.fingers.push_back(chain);
        named += isNamed ? 1 : 0;
        jointed += chain.count() == 3 ? 1 : 0;
    }
    hand.certain = named >= kFewestFingers || jointed == 5;
    return hand;
}

}  // namespace

bool hasWord(std::string_view name, std::initializer_list<std::string_view> words) {
    std::string letters = toLower(name);
    std::ranges::replace_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    return std::ranges::any_of(split(letters, ' '),
                               [&](std::string_view word) { return std::ranges::count(words, word) != 0; });
}

bool Hand::isCoveredBy(const BoneSet& bones) const {
    const auto covered = [&](const BoneSet& finger) { return (finger & bones).any(); };
    return std::cmp_greater_equal(std::ranges::count_if(fingers, covered), kFewestFingers);
}

std::vector<Hand> handsOf(const StudioModel& model, const world::Bones& bones) {
    std::vector<Hand> hands;
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        Hand hand = handAt(model, bones, bone);
        if (hand.fingers.size() >= kFewestFingers ||
            hasWord(model.bones[bone].name, {"hand", "righthand", "lefthand", "fist"}))
            hands.push_back(std::move(hand));
    }
    return hands;
}

BoneSet limbsOf(const StudioModel& model, const std::vector<Hand>& hands) {
    BoneSet limbs;
    for (const Hand& hand : hands) {
        for (const BoneSet& finger : hand.fingers) limbs |= finger;
        for (int bone = hand.bone; bone >= 0; bone = model.bones[bone].parent) limbs.set(bone);
    }
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        if (hasWord(model.bones[bone].name, {"arm", "forearm", "upperarm", "wrist", "wristbone", "finger"}))
            limbs.set(bone);
    }
    return limbs;
}

}  // namespace fl::hands
