#include "lambdavr/game/avatar/hands/fit.h"

#include <algorithm>
#include <cmath>
#include <functional>

#include <glm/gtc/quaternion.hpp>

#include "lambdavr/game/avatar/hands/anatomy.h"

namespace fl::hands {
namespace {

using goldsrc::StudioModel;

// The bone of the barrel, which must not move in the hand: the muzzle's, or else the one that carries most.
int bodyOf(const StudioModel& model, const Anatomy& anatomy) {
    std::array<size_t, goldsrc::kMaxBones> counts{};
    for (const WeaponPoint& point : anatomy.weapon) ++counts[point.bone];
    if (!model.attachments.empty() && counts[model.attachments[0].bone] * 4 > anatomy.weapon.size())
        return model.attachments[0].bone;
    return static_cast<int>(std::ranges::max_element(counts) - counts.begin());
}

// A gun is modelled turned a little, towards the crosshair or the enemy. Its barrel runs where most of its
// edges do, so this turns `frame` until x lies along them.
Quat alongBarrel(const Anatomy& anatomy, Quat frame) {
    constexpr float kNearCosine = 0.9f;
    constexpr float kParallelCosine = 0.9997f;
    constexpr size_t kMostEdges = 256;
    const Vec3 forward = frame * Vec3(1, 0, 0);
    std::vector<Vec3> edges;
    for (const Vec3& edge : anatomy.edges) {
        const float along = glm::dot(edge, forward);
        if (std::abs(along) > kNearCosine * glm::length(edge)) edges.push_back(edge * glm::sign(along));
    }
    std::ranges::sort(edges, std::greater(), [](const Vec3& edge) { return glm::dot(edge, edge); });
    edges.resize(std::min(edges.size(), kMostEdges));

    Vec3 barrel;
    for (const Vec3& candidate : edges) {
        const Vec3 direction = glm::normalize(candidate);
        Vec3 sum;
        for (const Vec3& edge : edges) {
            if (glm::dot(edge, direction) > kParallelCosine * glm::length(edge)) sum += edge;
        }
        if (glm::length(sum) > glm::length(barrel)) barrel = sum;
    }
    return edges.empty() ? frame : Quat(forward, glm::normalize(barrel)) * frame;
}

// Models made for other VR ports have the controller, and not the eye, at their origin.
bool isMadeForHand(const Anatomy& anatomy) {
    return anatomy.weaponBounds.grownBy(1).overlaps({});
}

Vec3 gripOf(const Anatomy& anatomy) {
    if (anatomy.fist) return *anatomy.fist;
    if (isMadeForHand(anatomy)) return {};
    const Box& box = anatomy.weaponBounds;
    return box.min + box.size() * Vec3(0.25f, 0.5f, 0.5f);  // It is worn over the hand.
}

Vec3 muzzleOf(const StudioModel& model, const Anatomy& anatomy, const Pose& root) {
    constexpr float kFrontUnits = 0.5f;
    float front = 0;
    for (const WeaponPoint& point : anatomy.weapon) front = std::max(front, (root * point.position).x);

    // Attachments are for the middle of a flash, which may be well ahead of the barrel.
    if (!model.attachments.empty()) {
        const Vec3 attachment = root * world::positionOf(model.attachments[0], anatomy.bones);
        if (attachment.x > 0)
            return {std::min(attachment.x, front + kFrontUnits), attachment.y, attachment.z};
    }
    Vec4 sum(0);
    for (const WeaponPoint& point : anatomy.weapon) {
        if (const Vec3 place = root * point.position; place.x > front - kFrontUnits) sum += Vec4(place, 1);
    }
    return sum.w > 0 ? Vec3(sum) / sum.w : Vec3(0);
}

// `frame` says roughly which way is forward and which up.
Fit fitAt(const StudioModel& model, const Anatomy& anatomy, Quat frame, const WeaponProfile& profile) {
    const bool aimed = profile.action == Action::Shoot && anatomy.fist;
    const Pose fist{aimed ? alongBarrel(anatomy, frame) : frame, gripOf(anatomy)};
    const auto [x, y, z, pitch, yaw, roll] = profile.grip;
    const Pose nudge{world::orientationOf({-pitch, yaw, roll}), {x, y, z}};
    Fit fit{.root = nudge * fist.inverse()};
    fit.muzzle = profile.muzzle.value_or(profile.action == Action::Shoot ? muzzleOf(model, anatomy, fit.root)
                                                                         : Vec3(0));
    for (const WeaponPoint& point : anatomy.weapon) {
        if (const Vec3 place = fit.root * point.position; glm::length(place) > glm::length(fit.tip))
            fit.tip = place;
    }
    return fit;
}

// A player's right hand has x along the barrel and z up.
std::optional<Fit> thirdPersonFit(const goldsrc::ModelPtr& model, const WeaponProfile& profile) {
    if (!model || !model->studio || model->standIn) return std::nullopt;
    const Anatomy anatomy = anatomyOf(*model->studio, std::vector<std::string>());
    if (!anatomy.hand) return std::nullopt;
    Fit fit = fitAt(*model->studio, anatomy, anatomy.bones[*anatomy.hand].orientation, profile);
    fit.thirdPerson = model;
    return fit;
}

}  // namespace

Fit fitOf(const goldsrc::Model& view, const goldsrc::ModelPtr& thirdPerson, const WeaponProfile& profile) {
    const StudioModel& model = *view.studio;
    Anatomy anatomy = anatomyOf(model, profile.hiddenTextures);
    const bool separable = anatomy.separable && !anatomy.weapon.empty();
    const bool suits = !view.standIn && separable && (anatomy.fist || isMadeForHand(anatomy));
    if (profile.model == ModelChoice::ThirdPerson || (profile.model == ModelChoice::Auto && !suits)) {
        if (const std::optional<Fit> fit = thirdPersonFit(thirdPerson, profile)) return *fit;
    }
    if (!separable) anatomy = anatomyOf(model, std::vector<std::string>());  // Better arms than no weapon.

    const int body = bodyOf(model, anatomy);
    Fit fit = fitAt(model, anatomy, {}, profile);
    fit.pinnedBone = body;
    fit.pin = fit.root * anatomy.bones[body];
    fit.hiddenMeshes = anatomy.hiddenMeshes;
    return fit;
}

}  // namespace fl::hands
