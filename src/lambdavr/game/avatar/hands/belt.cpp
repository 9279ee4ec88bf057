#include "lambdavr/game/avatar/hands/belt.h"

#include <utility>

namespace fl::hands {
namespace {

constexpr Vec3 kPlace(-0.1f, -0.52f, -0.16f);

}  // namespace

Deed Belt::steer(const Reaching& reaching, std::optional<Vec3> gun) {
    constexpr float kPressSeconds = 0.25f;
    gun_ = gun;
    pressSecondsLeft_ -= reaching.seconds;
    const bool isAtGun = gun && glm::distance(reaching.onStage(), *gun) < kZoneMetres;
    if (held_) {
        held_ = gun && reaching.squeezes && !isAtGun;
        if (!isAtGun) return Deed::None;
        pressSecondsLeft_ = kPressSeconds;
        return Deed::Reloaded;
    }

    // A hand on a gun that is held low is there to steady it.
    const bool wasNear = near_;
    near_ = gun && !reaching.isNearUsable && glm::distance(reaching.onStage(), *gun) > 1.5f * kZoneMetres &&
            glm::distance(reaching.onStage(), reaching.torso.placeOf(kPlace)) < kZoneMetres;
    held_ = near_ && reaching.begins;
    if (held_) return Deed::Gripped;
    return near_ && !wasNear && !reaching.squeezes ? Deed::Reached : Deed::None;
}

void Belt::cancel() {
    gun_.reset();
    near_ = held_ = false;
    pressSecondsLeft_ = 0;
}

void Belt::show(const Torso& torso, const scene::Rig& rig, const client::Fist& fist,
                client::View& view) const {
    if (held_) {
        view.held.push_back({magazine_, fist});
    } else if (gun_ && torso.isLookedAt()) {
        view.held.push_back({.model = magazine_, .fist = fistOnBody(torso, rig, kPlace, -20), .worn = true});
    }
}

void Belt::mark(const Torso& torso, const scene::Rig& rig, const Marks& marks) const {
    if (gun_ && (held_ || near_))
        marks.ring(rig.toMap({.position = held_ ? *gun_ : torso.placeOf(kPlace)}).position, true);
}

}  // namespace fl::hands
