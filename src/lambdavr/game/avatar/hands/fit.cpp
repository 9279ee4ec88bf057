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
    for (const Triangle& triangle : anatomy.weapon) ++counts[triangle.bones[0]];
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
    for (const Triangle& triangle : anatomy.weapon) {
        const auto& [a, b, c] = triangle.corners;
        for (const Vec3& edge : {b - a, c - b, a - c}) {
            const float along = glm::dot(edge, forward);
            if (std::abs(along) > kNearCosine * glm::length(edge)) edges.push_back(edge * glm::sign(along));
        }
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

// An open hand, or one on a part that was never modelled, is not quite on its weapon. Ours must be.
Vec3 gripOf(const Anatomy& anatomy) {
    constexpr float kWidestGap = 1.25f;
    if (!anatomy.fist && isMadeForHand(anatomy)) return {};
    const Box& box = anatomy.weaponBounds;
    if (!anatomy.fist) return nearestOn(anatomy.weapon, box.min + box.size() * Vec3(0.25f, 0.5f, 0.4f));
    const Vec3 nearest = nearestOn(anatomy.weapon, *anatomy.fist);
    return glm::distance(nearest, *anatomy.fist) > kWidestGap ? nearest : *anatomy.fist;
}

Vec3 muzzleOf(const StudioModel& model, const Fit& fit, const std::vector<Vec3>& points) {
    constexpr float kFrontUnits = 0.5f;
    float front = 0;
    for (const Vec3& point : points) front = std::max(front, point.x);

    // Attachments are for the middle of a flash, which may be well ahead of the barrel.
    if (!model.attachments.empty()) {
        const Vec3 attachment = fit.bones[model.attachments[0].bone] * model.attachments[0].position;
        if (attachment.x > 0)
            return {std::min(attachment.x, front + kFrontUnits), attachment.y, attachment.z};
    }
    Box face{Vec3(INFINITY), Vec3(-INFINITY)};
    for (const Vec3& point : points) {
        if (point.x > front - kFrontUnits) face = face.joinedWith({point, point});
    }
    return face.min.x <= face.max.x ? face.centre() : Vec3(0);
}

// `frame` says roughly which way is forward and which up.
Fit fitAt(const goldsrc::ModelPtr& source, Anatomy anatomy, Quat frame, const WeaponProfile& profile) {
    const StudioModel& model = *source->studio;
    const bool aimed = profile.action == Action::Shoot && anatomy.fist;
    const Pose fist{aimed ? alongBarrel(anatomy, frame) : frame,
                    anatomy.weapon.empty() ? Vec3(0) : gripOf(anatomy)};
    const auto [x, y, z, pitch, yaw, roll] = profile.grip;
    const Pose root = Pose{world::orientationOf({-pitch, yaw, roll}), {x, y, z}} * fist.inverse();

    Fit fit{.model = source, .hidden = std::move(anatomy.hidden), .pinnedBone = bodyOf(model, anatomy)};
    for (const Pose& bone : std::span(anatomy.bones).first(model.bones.size()))
        fit.bones.push_back(root * bone);
    std::vector<Vec3> points;
    for (Triangle& triangle : anatomy.weapon) {
        for (Vec3& corner : triangle.corners) {
            points.push_back(corner = root * corner);
            if (glm::length(corner) > glm::length(fit.tip)) fit.tip = corner;
        }
    }
    fit.muzzle =
        profile.muzzle.value_or(profile.action == Action::Shoot ? muzzleOf(model, fit, points) : Vec3(0));
    fit.curls = curlsRound(std::move(anatomy.weapon));
    return fit;
}

// A weapon on the floor lies any way round. Its longest side is taken for the barrel, which is the slimmer
// end, and higher than the handle.
Quat frameOnFloor(const Anatomy& anatomy) {
    const Vec3 size = anatomy.weaponBounds.size();
    std::array<int, 3> axes{0, 1, 2};
    std::ranges::sort(axes, std::greater(), [&](int axis) { return size[axis]; });
    const int along = axes[0];
    const int across = axes[1];
    const Vec3 centre = anatomy.weaponBounds.centre();
    std::array halves{Box{centre, centre}, Box{centre, centre}};
    for (const Triangle& triangle : anatomy.weapon) {
        for (const Vec3& corner : triangle.corners) {
            Box& half = halves[corner[along] > centre[along] ? 1 : 0];
            half = half.joinedWith({corner, corner});
        }
    }
    const size_t barrel = halves[1].size()[across] <= halves[0].size()[across] ? 1 : 0;
    Vec3 forward;
    Vec3 up;
    forward[along] = barrel == 1 ? 1 : -1;
    up[across] = halves[barrel].centre()[across] >= centre[across] ? 1 : -1;
    return glm::quat_cast(Mat3(forward, glm::cross(up, forward), up));
}

// Of a p_ or a w_ model, of which nothing is hidden.
std::optional<Fit> stillFit(const goldsrc::ModelPtr& model, bool onFloor, const WeaponProfile& profile) {
    if (!model || !model->studio || model->standIn) return std::nullopt;
    Anatomy anatomy = anatomyOf(*model->studio, std::vector<std::string>());
    if (anatomy.weapon.empty() || (!onFloor && !anatomy.hand)) return std::nullopt;

    // A player's right hand has x along the barrel and z up.
    const Quat frame = onFloor ? frameOnFloor(anatomy) : anatomy.bones[*anatomy.hand].orientation;
    if (onFloor) {
        const Box& box = anatomy.weaponBounds;
        anatomy.fist = box.centre() + box.size() * (frame * Vec3(-0.25f, 0, -0.15f));
    }
    Fit fit = fitAt(model, std::move(anatomy), frame, profile);
    fit.isView = false;
    return fit;
}

}  // namespace

// The profile's grip and muzzle were chosen for another model.
std::optional<Fit> thirdPersonFitOf(const goldsrc::ModelPtr& model, const WeaponProfile& profile) {
    return stillFit(model, false, {.action = profile.action});
}

Fit fitOf(const WeaponModels& models, const WeaponProfile& profile) {
    const StudioModel& model = *models.view->studio;
    Anatomy anatomy = anatomyOf(model, profile.hiddenTextures);
    const bool isWhole = !models.view->standIn && anatomy.separable;
    const bool isHeld = anatomy.fist || isMadeForHand(anatomy);
    const bool chooses = profile.model == ModelChoice::Auto;
    if (profile.model == ModelChoice::ThirdPerson || (chooses && !(isWhole && isHeld))) {
        if (std::optional<Fit> fit = stillFit(models.thirdPerson, false, profile)) return *std::move(fit);
    }
    if (chooses && !isWhole) {
        if (std::optional<Fit> fit = stillFit(models.world, true, profile)) return *std::move(fit);
    }
    // Better arms than part of a weapon.
    if (!anatomy.separable) anatomy = anatomyOf(model, std::vector<std::string>());
    return fitAt(models.view, std::move(anatomy), {}, profile);
}

}  // namespace fl::hands
