#include "lambdavr/game/avatar/hands/holsters.h"

#include <algorithm>
#include <utility>

#include "core/serial/archive.h"
#include "lambdavr/game/client/client.h"

namespace fl::hands {
namespace {

constexpr const char* kSection = "holsters";

constexpr size_t kHips = 2;
constexpr std::array<Vec3, 4> kPlaces{
    {{0.24f, -0.62f, 0.02f}, {-0.24f, -0.62f, 0.02f}, {0.2f, -0.16f, 0.02f}, {-0.2f, -0.16f, 0.02f}}};

}  // namespace

Deed Holsters::steer(const Reaching& reaching) {
    constexpr float kLeavingMetres = kZoneMetres + 0.03f;
    const std::optional<size_t> before = std::exchange(near_, std::nullopt);
    for (size_t index = 0; index < kPlaces.size(); ++index) {
        if (glm::distance(reaching.onStage(), reaching.torso.placeOf(kPlaces[index])) <
                (before == index ? kLeavingMetres : kZoneMetres) &&
            (isFilled(index) || mayFill(index)) && !reaching.isNearUsable)
            near_ = index;
    }
    if (!gripped_) {
        if (!near_) return Deed::None;
        if (!reaching.begins) return near_ != before ? Deed::Reached : Deed::None;
        gripped_ = near_;
        grippedSeconds_ = 0;
        return Deed::Gripped;
    }

    grippedSeconds_ += reaching.seconds;
    const size_t index = *gripped_;
    const bool stays = reaching.squeezes && near_ == index;
    if (stays && fillShare() < 1) return Deed::None;
    gripped_.reset();
    return stays ? fill(index) : draw(index);
}

bool Holsters::mayFill(size_t index) const {
    return !isHandBare() && armoury_.weapon().exists() && !inventory_.inHand().empty() &&
           inventory_.inHand() != holsters_[index].command;
}

// A slow draw must not replace what is drawn.
float Holsters::fillShare() const {
    constexpr float kFillSeconds = 0.3f;
    constexpr float kReplaceSeconds = 1;
    if (!gripped_ || !mayFill(*gripped_)) return 0;
    return grippedSeconds_ / (isFilled(*gripped_) ? kReplaceSeconds : kFillSeconds);
}

Deed Holsters::fill(size_t index) {
    putAway_ = inventory_.inHand();
    for (Holster& holster : holsters_) {
        if (holster.command == putAway_) holster = {};
    }
    holsters_[index] = {putAway_, armoury_.files()};
    return Deed::Holstered;
}

Deed Holsters::draw(size_t index) {
    if (!isFilled(index)) return Deed::None;
    const std::string& command = holsters_[index].command;
    if (command != inventory_.inHand()) {
        client_.selectWeapon(command);
        return Deed::Drew;
    }
    putAway_ = isHandBare() ? "" : command;
    return isHandBare() ? Deed::Holstered : Deed::Drew;
}

// For a moment after a level change, nothing is in hand.
void Holsters::followInventory() {
    const std::string_view inHand = inventory_.inHand();
    if (isHandBare() && (!inventory_.has(putAway_) || (!inHand.empty() && inHand != putAway_)))
        takeWeaponBack();
}

void Holsters::show(const Torso& torso, const scene::Rig& rig, client::View& view) {
    for (size_t index = 0; index < kHips && torso.isLookedAt(); ++index) {
        if (!isFilled(index) || (holsters_[index].command == inventory_.inHand() && !isHandBare())) continue;
        const Weapon& weapon = armoury_.weaponOf(holsters_[index].files);
        if (!weapon.exists()) continue;
        const float pitchDegrees = weapon.profile.action == Action::Swing ? 160 : 70;  // So that it hangs.
        view.held.push_back({weapon.drawn, fistOnBody(torso, rig, kPlaces[index], pitchDegrees),
                             weapon.fit.bones,
                             /*worn=*/true});
    }
}

void Holsters::mark(const Torso& torso, const scene::Rig& rig, const Marks& marks) const {
    for (size_t index = 0; index < kPlaces.size(); ++index) {
        const bool active = near_ == index;
        if (active || (index < kHips && torso.isLookedAt() && (isFilled(index) || mayFill(index))))
            marks.ring(fistOnBody(torso, rig, kPlaces[index], 0).pose.position, active,
                       active ? fillShare() : 0);
    }
}

void Holsters::recall(const saves::Sections& sections) {
    holsters_ = {};
    takeWeaponBack();
    if (const auto found = sections.find(kSection); found != sections.end())
        holsters_ = serial::decode<decltype(holsters_)>(found->second);
}

void Holsters::remember(saves::Sections& sections) const {
    sections[kSection] = serial::encode(holsters_);
}

}  // namespace fl::hands
