#include "lambdavr/game/avatar/hands/anatomy.h"

#include <algorithm>
#include <bitset>
#include <cmath>

#include "core/base/parse.h"
#include "lambdavr/game/server/players/posture.h"

namespace fl::hands {
namespace {

using goldsrc::StudioMesh;
using goldsrc::StudioModel;
using BoneSet = std::bitset<goldsrc::kMaxBones>;

constexpr size_t kHideableMeshes = 64;
constexpr size_t kFewestFingers = 3;
constexpr float kFewestHandVertices = 40;

// Whole words only: "handle" and "handgun" are no hands.
bool hasWord(std::string_view name, std::initializer_list<std::string_view> words) {
    std::string letters = toLower(name);
    std::ranges::replace_if(letters, [](char letter) { return letter < 'a' || letter > 'z'; }, ' ');
    return std::ranges::any_of(split(letters, ' '),
                               [&](std::string_view word) { return std::ranges::count(words, word) != 0; });
}

bool isArmTexture(const std::string& name) {
    return server::fitsAny({"*glove*", "*sleeve*", "*forearm*", "*knuckle*", "player_*"}, name.c_str()) ||
           hasWord(name, {"hand", "hands", "arm", "arms", "finger", "fingers", "thumb", "cuff", "skin",
                          "fatigues"});
}

world::Animation idleOf(const StudioModel& model) {
    for (int index = 0; index < std::ssize(model.sequences); ++index) {
        if (toLower(model.sequences[index].name).find("idle") != std::string::npos)
            return {.sequence = index};
    }
    return {.frame = static_cast<float>(model.sequences[0].frameCount - 1)};  // Where a draw ends.
}

struct Hand {
    int bone = 0;
    std::vector<BoneSet> fingers;
};

std::vector<int> childrenOf(const StudioModel& model, int parent) {
    std::vector<int> children;
    for (int bone = parent + 1; bone < std::ssize(model.bones); ++bone) {
        if (model.bones[bone].parent == parent) children.push_back(bone);
    }
    return children;
}

// A finger is a short chain of bones without branches.
std::vector<BoneSet> fingersOf(const StudioModel& model, const world::Bones& bones, int hand) {
    constexpr float kLongestHandUnits = 16;
    std::vector<BoneSet> fingers;
    for (const int knuckle : childrenOf(model, hand)) {
        BoneSet chain;
        std::vector<int> next{knuckle};
        while (next.size() == 1 &&
               glm::distance(bones[next[0]].position, bones[hand].position) < kLongestHandUnits) {
            chain.set(next[0]);
            next = childrenOf(model, next[0]);
        }
        if (next.empty() && (chain.count() >= 2 || hasWord(model.bones[knuckle].name, {"finger"})))
            fingers.push_back(chain);
    }
    return fingers;
}

std::vector<Hand> handsOf(const StudioModel& model, const world::Bones& bones) {
    std::vector<Hand> hands;
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        Hand hand{bone, fingersOf(model, bones, bone)};
        if (hand.fingers.size() >= kFewestFingers || hasWord(model.bones[bone].name, {"hand", "fist"}))
            hands.push_back(std::move(hand));
    }
    return hands;
}

// Skin stretches across joints, whereas a weapon is a separate piece. So what shares a triangle with a limb
// is one.
void addStitched(const StudioMesh& mesh, BoneSet& limbs) {
    for (size_t first = 0; first + 2 < mesh.indices.size(); first += 3) {
        BoneSet corners;
        for (const uint32_t index : std::span(mesh.indices).subspan(first, 3))
            corners.set(mesh.vertices[index].bone);
        if ((corners & limbs).any()) limbs |= corners;
    }
}

// The hands, their fingers, and all that leads to them.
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

struct Piece {
    const StudioMesh* mesh = nullptr;
    int texture = 0;
    bool usual = false;  // Of its part's first variant.
    BoneSet bones{};
    float limbShare = 0;
    Box bounds{};
    bool onScreen = false;
    bool hidden = false;
};

std::vector<Piece> piecesOf(const StudioModel& model, const world::Bones& bones, BoneSet limbs) {
    std::vector<Piece> pieces;
    for (const goldsrc::BodyPart& part : model.bodyParts) {
        for (const goldsrc::BodyVariant& variant : part.variants) {
            for (const StudioMesh& mesh : variant.meshes)
                pieces.push_back({&mesh, model.textureOf(mesh, 0), &variant == part.variants.data()});
        }
    }
    for (const Piece& piece : pieces) addStitched(*piece.mesh, limbs);
    for (Piece& piece : pieces) {
        for (const goldsrc::StudioVertex& vertex : piece.mesh->vertices) {
            const Vec3 point = bones[vertex.bone] * vertex.position;
            piece.bounds = piece.bones.none() ? Box{point, point} : piece.bounds.joinedWith({point, point});
            piece.bones.set(vertex.bone);
            piece.onScreen |= std::abs(point.y) < point.x && std::abs(point.z) < 0.75f * point.x;
            if (limbs[vertex.bone]) piece.limbShare += 1 / static_cast<float>(piece.mesh->vertices.size());
        }
    }
    return pieces;
}

bool coversFingers(const Piece& piece, const std::vector<Hand>& hands) {
    return std::ranges::any_of(hands, [&](const Hand& hand) {
        const auto covered = [&](const BoneSet& finger) { return (finger & piece.bones).any(); };
        return std::cmp_greater_equal(std::ranges::count_if(hand.fingers, covered), kFewestFingers);
    });
}

// Bones alone will not do, because guns are often bound to the hand's. Nor will textures alone: a crossbow
// borrows the glove's.
void hideArms(const StudioModel& model, const std::vector<Hand>& hands, std::vector<Piece>& pieces) {
    std::vector<bool> isSkin(model.textures.size());
    for (const Piece& piece : pieces) {
        if (coversFingers(piece, hands) || isArmTexture(model.textures[piece.texture].name))
            isSkin[piece.texture] = true;
    }
    for (Piece& piece : pieces)
        piece.hidden = isSkin[piece.texture] && (piece.limbShare > 0.5f || coversFingers(piece, hands));
}

// A spare magazine waits where a flat screen does not show it. In a headset it would float there.
void hideParked(std::vector<Piece>& pieces) {
    std::optional<Box> seen;
    for (const Piece& piece : pieces) {
        if (!piece.hidden && piece.onScreen) seen = piece.bounds.joinedWith(seen.value_or(piece.bounds));
    }
    for (Piece& piece : pieces)
        piece.hidden |= seen && !piece.onScreen && !piece.bounds.overlaps(seen->grownBy(2));
}

float gapTo(const std::vector<WeaponPoint>& weapon, Vec3 from) {
    float gap = INFINITY;
    for (const WeaponPoint& point : weapon) gap = std::min(gap, glm::distance(point.position, from));
    return gap;
}

// The vertices of hidden skin that each bone carries: their sum, and in w their number.
using SkinSums = std::array<Vec4, goldsrc::kMaxBones>;

SkinSums skinSumsOf(const std::vector<Piece>& pieces, const world::Bones& bones) {
    SkinSums sums{};
    for (const Piece& piece : pieces) {
        if (!piece.hidden) continue;
        for (const goldsrc::StudioVertex& vertex : piece.mesh->vertices)
            sums[vertex.bone] += Vec4(bones[vertex.bone] * vertex.position, 1);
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
    } else if (skin.w >= kFewestHandVertices) {
        sum = skin;
    } else {
        const float reach = gapTo(anatomy.weapon, wrist) + kPalmUnits;
        for (const WeaponPoint& point : anatomy.weapon) {
            if (glm::distance(point.position, wrist) <= reach) sum += Vec4(point.position, 1);
        }
    }
    return Vec3(sum) / sum.w;
}

// Of the hands that are on the weapon, the trigger's is behind and to the right.
void chooseHand(const StudioModel& model, std::vector<Hand> hands, const SkinSums& skin, Anatomy& anatomy) {
    constexpr float kHoldingUnits = 10;

    // A hand that never lets go may be bound whole to the weapon's own bone.
    for (int bone = 0; bone < std::ssize(model.bones); ++bone) {
        if (skin[bone].w >= kFewestHandVertices && std::ranges::count(hands, bone, &Hand::bone) == 0 &&
            std::ranges::count(anatomy.weapon, bone, &WeaponPoint::bone) != 0)
            hands.push_back({bone});
    }
    for (const Hand& hand : hands) {
        if (gapTo(anatomy.weapon, anatomy.bones[hand.bone].position) > kHoldingUnits) continue;
        const Vec3 fist = fistOf(model, hand, skin[hand.bone], anatomy);
        if (anatomy.fist && fist.x + fist.y >= anatomy.fist->x + anatomy.fist->y) continue;
        anatomy.hand = hand.bone;
        anatomy.fist = fist;
    }
}

}  // namespace

Anatomy anatomyOf(const StudioModel& model, const std::optional<std::vector<std::string>>& hiddenTextures) {
    constexpr float kPureArmShare = 0.85f;
    Anatomy anatomy;
    world::poseBones(model, idleOf(model), {}, anatomy.bones);
    const std::vector<Hand> hands = handsOf(model, anatomy.bones);
    std::vector<Piece> pieces = piecesOf(model, anatomy.bones, limbsOf(model, hands));
    if (hiddenTextures) {
        for (Piece& piece : pieces)
            piece.hidden = server::fitsAny(*hiddenTextures, model.textures[piece.texture].name.c_str());
    } else {
        hideArms(model, hands, pieces);
        anatomy.separable = std::ranges::none_of(
            pieces, [](const Piece& piece) { return piece.hidden && piece.limbShare < kPureArmShare; });
        hideParked(pieces);
    }

    for (size_t index = 0; index < pieces.size(); ++index) {
        const Piece& piece = pieces[index];
        if (piece.hidden && index < kHideableMeshes) anatomy.hiddenMeshes |= uint64_t{1} << index;
        if (piece.hidden || !piece.usual) continue;
        anatomy.weaponBounds =
            anatomy.weapon.empty() ? piece.bounds : anatomy.weaponBounds.joinedWith(piece.bounds);
        for (const goldsrc::StudioVertex& vertex : piece.mesh->vertices)
            anatomy.weapon.push_back({anatomy.bones[vertex.bone] * vertex.position, vertex.bone});
        const std::span<const WeaponPoint> points =
            std::span(anatomy.weapon).last(piece.mesh->vertices.size());
        const std::vector<uint32_t>& indices = piece.mesh->indices;
        for (size_t corner = 0; corner < indices.size(); ++corner) {
            const size_t next = corner % 3 == 2 ? corner - 2 : corner + 1;
            anatomy.edges.push_back(points[indices[next]].position - points[indices[corner]].position);
        }
    }
    chooseHand(model, hands, skinSumsOf(pieces, anatomy.bones), anatomy);
    return anatomy;
}

}  // namespace fl::hands
