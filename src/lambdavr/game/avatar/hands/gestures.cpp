#include "lambdavr/game/avatar/hands/gestures.h"

#include <utility>

#include "core/base/log.h"
#include "lambdavr/game/server/server.h"

namespace fl::hands {
namespace {

struct Response {
    Vibration vibration;
    std::string_view logged{};
};

// By Deed.
constexpr auto kResponses = std::to_array<Response>({{},
                                                     {{0.03f, 0.2f}},
                                                     {kNotch},
                                                     {{0.2f, 0.25f}},
                                                     {kDraw, "holster"},
                                                     {kDraw, "draw"},
                                                     {kDraw, "take"},
                                                     {kDraw, "pull"},
                                                     {kBlow, "reload"}});
static_assert(kResponses.size() == static_cast<size_t>(Deed::Reloaded) + 1);

const console::Cvar& switchOf(console::Cvars& cvars, const char* name) {
    return cvars.define(name, "1", console::Cvar::kArchive);
}

}  // namespace

Gestures::Gestures(const avatar::Surroundings& around, Armoury& armoury, const Inventory& inventory,
                   Haptics& haptics)
    : cvars_(around.console.cvars()),
      arms_(around.server.arms()),
      armoury_(armoury),
      inventory_(inventory),
      haptics_(haptics),
      hasHolsters_(switchOf(cvars_, "vr_holsters")),
      takes_(switchOf(cvars_, "vr_take")),
      pulls_(switchOf(cvars_, "vr_pull")),
      reloads_(switchOf(cvars_, "vr_reload_gesture")),
      holsters_(armoury, inventory, around.client) {}

void Gestures::steer(const Frame& frame, avatar::HandWishes& wishes, uint16_t& buttons) {
    torso_.follow(frame.head, frame.weaponHand, frame.seconds);
    holsters_.followInventory();
    if (hasHolsters_.value == 0 || wishes.backpack) holsters_.takeWeaponBack();

    for (const input::Side side : {input::Left, input::Right}) {
        const bool isWeapons = side == frame.weaponHand;
        const bool squeezes = isWeapons ? wishes.weaponHandUses : wishes.otherHandUses || wishes.steadies;
        const bool begins = !std::exchange(squeezed_[side], squeezes) && squeezes;
        const Reaching reaching{frame.hands[side], frame.rig, torso_, frame.rig.toMap(frame.head).position,
                                frame.seconds,     squeezes,  begins, frame.isNearUsable[side]};
        claimed_[side] = claimed_[side] && squeezes;
        if (!reaching.hand.isTracked()) {
            collectors_[side] = {};
            isWeapons ? holsters_.cancel() : belt_.cancel();
        } else if (isWeapons) {
            steerWeaponHand(reaching, side, (buttons & kTriggers) != 0);
        } else {
            steerOtherHand(reaching, side, frame.hands[frame.weaponHand]);
        }
        if (claimed_[side] && isWeapons) wishes.weaponHandUses = false;
        if (claimed_[side] && !isWeapons) wishes.otherHandUses = wishes.steadies = false;
    }
    if (belt_.pressesReload()) buttons |= abi::button::kReload;
}

// To put a grenade away with its trigger held would be to throw it.
void Gestures::steerWeaponHand(const Reaching& reaching, input::Side side, bool fires) {
    if (hasHolsters_.value == 0 || fires) {
        holsters_.cancel();
    } else {
        note(side, holsters_.steer(reaching));
    }
    collect(reaching, side, true);
}

void Gestures::steerOtherHand(const Reaching& reaching, input::Side side, const TrackedHand& weaponHand) {
    constexpr float kSteadyingMetres = 0.35f;
    std::optional<Vec3> gun;
    if (weaponHand.isTracked() && armoury_.weapon().isGun() && !holsters_.isHandBare())
        gun = weaponHand.onStage().position;
    note(side, belt_.steer(reaching, reloads_.value != 0 && inventory_.mayReload() ? gun : std::nullopt));

    // A hand that takes hold of a gun points wherever the gun does.
    const Vec3 alongGun = gun ? weaponHand.onStage().inverse() * reaching.onStage() : Vec3(0);
    const bool isOnBarrel = alongGun.z < 0 && glm::length(Vec2(alongGun)) < kZoneMetres;
    collect(reaching, side, !gun || (glm::length(alongGun) > kSteadyingMetres && !isOnBarrel));
}

void Gestures::collect(Reaching reaching, input::Side side, bool mayPull) {
    reaching.begins = reaching.begins && !claimed_[side];
    const Collector::Rules rules{armoury_.game().items, takes_.value != 0, pulls_.value != 0 && mayPull};
    note(side, collectors_[side].steer(reaching, rules, arms_));
}

void Gestures::note(input::Side side, Deed deed) {
    if (deed == Deed::None) return;
    const Response& response = kResponses[static_cast<size_t>(deed)];
    haptics_.feel(side, response.vibration);
    claimed_[side] = claimed_[side] || deed == Deed::Gripped;
    if (!response.logged.empty() && (cvars_.value("vr_log_input") != 0 || cvars_.value("developer") != 0))
        logInfo("[vr] gesture -> {}", response.logged);
}

void Gestures::rest() {
    holsters_.cancel();
    belt_.cancel();
    collectors_ = {};
    squeezed_ = {true, true};
    shownIn_.reset();
}

void Gestures::show(const scene::Rig& rig, const std::optional<client::Fist>& otherHand, bool highlights,
                    client::View& view) {
    shownIn_ = rig;
    if (hasHolsters_.value != 0) holsters_.show(torso_, rig, view);
    if (otherHand) belt_.show(torso_, rig, *otherHand, view);
    for (const input::Side side : {input::Left, input::Right}) {
        const Collector& collector = collectors_[side];
        view.displaced[side] = collector.displacement();
        if (highlights && collector.target() != 0) view.highlighted[side] = collector.target();
    }
}

void Gestures::mark(const Marks& marks) const {
    if (!shownIn_) return;
    if (hasHolsters_.value != 0) holsters_.mark(torso_, *shownIn_, marks);
    belt_.mark(torso_, *shownIn_, marks);
    for (const Collector& collector : collectors_) collector.mark(marks);
}

}  // namespace fl::hands
