#include "lambdavr/game/avatar/hands/hands.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "goldsrc/world/angles.h"
#include "lambdavr/game/avatar/hands/backpack.h"
#include "lambdavr/game/avatar/hands/fingers.h"
#include "lambdavr/game/avatar/hands/gestures.h"
#include "lambdavr/game/avatar/hands/grasp.h"
#include "lambdavr/game/avatar/hands/haptics.h"
#include "lambdavr/game/avatar/hands/sights.h"
#include "lambdavr/game/avatar/hands/stance.h"
#include "lambdavr/game/avatar/hands/swing.h"
#include "lambdavr/game/avatar/hands/throw.h"
#include "lambdavr/game/avatar/hands/wheel.h"
#include "lambdavr/game/avatar/hands/wrist.h"
#include "lambdavr/game/server/server.h"

namespace fl::hands {
namespace {

namespace button = abi::button;

constexpr float kRangeUnits = 8192;

uint32_t serialOf(const protocol::Snapshot& snapshot) {
    return snapshot.level ? snapshot.level->serial : 0;
}

bool seesOwnBody(const protocol::Snapshot& snapshot) {
    return snapshot.level && snapshot.player.seesThroughOwnEyes();
}

// That can act.
bool hasHands(const protocol::Snapshot& snapshot) {
    return seesOwnBody(snapshot) && snapshot.player.clientData.health > 0;
}

bool isZoomed(const protocol::Snapshot& snapshot) {
    const float fovDegrees = snapshot.player.clientData.fov;
    return fovDegrees >= 1 && fovDegrees < 75;
}

bool torchIsOn(const protocol::Snapshot& snapshot) {
    const auto player = std::ranges::find(snapshot.entities, snapshot.player.index, &abi::EntityState::index);
    return player != snapshot.entities.end() && (player->effects & abi::effect::kDimLight) != 0;
}

Vec3 forwardOf(const client::Fist& fist) {
    return fist.pose.orientation * Vec3(1, 0, 0);
}

}  // namespace

class Hands::Parts {
public:
    explicit Parts(const avatar::Surroundings& around)
        : around_(around), arms_(around.server.arms()), armoury_(around) {}

    void steer(const avatar::Intent& intent, const input::Input& input, const scene::Rig& rig, float seconds,
               uint16_t& buttons) {
        const protocol::Snapshot& snapshot = around_.server.snapshot();
        side_ = intent.weaponHand;
        wishes_ = intent.hands;
        seconds_ = seconds;
        track(input, isZoomed(snapshot));
        cycleLaser();

        // The rig still lies in the level before. A trigger that was held then must not fire now.
        const bool arrived = serialOf(snapshot) != serial_;
        staleTriggers_ = (arrived ? kTriggers : staleTriggers_) & buttons;
        buttons &= ~staleTriggers_;
        const bool acts = !arrived && hasHands(snapshot);
        if (acts) gesture(intent, input, rig, buttons);
        uses_[side_] = wishes_.weaponHandUses;
        uses_[otherSide()] = wishes_.otherHandUses;
        if (!acts) {
            rest();
            if (!arrived && (uses_[input::Left] || uses_[input::Right])) buttons |= button::kUse;
        } else {
            server::Posture posture = postureOf(input, rig);
            if (backpack_.follow(wishes_.backpack, armoury_, around_)) haptics_.feel(side_, kDraw);
            turnWheel(intent.weaponWheel, input);
            if (wheel_) buttons &= ~kTriggers;
            if (weaponHand().isTracked()) posture.aim = wield(rig, isZoomed(snapshot), buttons);
            use(rig, posture, buttons);
            arms_.pose(posture);
        }
        buttons_ = buttons;
    }

    void follow(const protocol::Snapshot& snapshot, const scene::Rig& rig, client::View& view) {
        const server::Outcome outcome = arms_.takeOutcome();
        if (serialOf(snapshot) != serial_) haptics_ = {};
        serial_ = serialOf(snapshot);
        line_.reset();
        scope_ = {};
        wrist_.reset();
        gunHand_.reset();
        if (snapshot.level) {
            haptics_.feelSurroundings(snapshot, seconds_);
            inventory_.follow(snapshot);
        }
        if (hasHands(snapshot)) feelOutcome(snapshot, outcome);
        if (armoury_.follow(snapshot)) lowerWeapon();
        head_ = view.head.position;
        if (!hasHands(snapshot)) {
            wheel_.reset();
            gestures_.rest();
            if (seesOwnBody(snapshot)) showEmptyHands(rig, view);
            return;
        }

        if (highlights_.value != 0) view.highlighted = grasp_.fixtures();
        if (weaponHand().isTracked()) showWeaponHand(snapshot, rig, view);
        std::optional<client::Fist> other;
        if (hands_[otherSide()].isTracked()) other = outOfWalls(otherSide(), rig, {});
        if (other) showOtherHand(snapshot, *other, view);
        if (weaponHand().isTracked() || other) {
            gestures_.show(rig, other, highlights_.value != 0, view);
        } else {
            gestures_.rest();
        }
        if (scope_.magnification > 1) view.held.clear();
        showStatus(view);
        if (wheel_ || wrist_ || gunHand_) font_ = &around_.client.font();
    }

    void decorate(scene::Scene& scene) const {
        const client::Client::Shapes shapes = around_.client.shapes();
        if (wheel_) wheel_->draw({*font_, shapes}, scene.hud);
        if (wrist_) drawWrist({*font_, shapes}, inventory_, *wrist_, head_, scene.held[otherSide()]);
        if (gunHand_) drawAmmunition({*font_, shapes}, inventory_, *gunHand_, head_, scene.held[side_]);
        if (scope_.magnification == 1) gestures_.mark({scene.effects, shapes, head_});
        if (!line_) return;
        scene.scope = scope_;
        if (scope_.magnification > 1) return drawReticle(scene.effects, shapes, scope_, *line_);
        drawLaser(scene.held[side_], shapes, laser(), *line_, head_);
    }

    std::vector<input::Pulse> takePulses() {
        return haptics_.take(seconds_, confine(hapticStrength_.value, 0.0f, 1.0f));
    }
    void feel(const input::Pulse& pulse) { haptics_.feel(pulse.side, {pulse.seconds, pulse.strength}); }
    Holsters& holsters() { return gestures_.holsters(); }

private:
    input::Side otherSide() const { return side_ == input::Left ? input::Right : input::Left; }
    const TrackedHand& weaponHand() const { return hands_[side_]; }
    const Weapon& weapon() const { return gestures_.holsters().isHandBare() ? noWeapon_ : armoury_.weapon(); }
    bool isTwoHanded() const {
        return wishes_.steadies && !gestures_.hasClaimed(otherSide()) && weapon().isGun() &&
               hands_[otherSide()].isTracked();
    }
    Laser laser() const { return static_cast<Laser>(confine(laserSight_.value, 0.0f, 2.0f)); }

    console::Cvars& cvars() const { return around_.console.cvars(); }
    const console::Cvar& setting(const char* name, const char* text) const {
        return cvars().define(name, text, console::Cvar::kArchive);
    }

    void track(const input::Input& input, bool zoomed) {
        const std::optional<Pose> other = poseOf(input.hands[otherSide()], 0);
        hands_[otherSide()].track(other, seconds_);
        std::optional<Pose> pose = poseOf(input.hands[side_], confine(pitchDegrees_.value, -90.0f, 90.0f));
        if (pose) {
            const Pose* support = isTwoHanded() && other ? &*other : nullptr;
            pose = stance_.hold({input.head, *pose, support, zoomed, wishes_.laser}, seconds_);
        }
        hands_[side_].track(pose, seconds_);
        for (const input::Side side : {input::Left, input::Right})
            fingers_[side].track(input, side, seconds_);
    }

    server::Posture postureOf(const input::Input& input, const scene::Rig& rig) const {
        const Pose head = rig.toMap(input.head);
        const TrackedHand& other = hands_[otherSide()];
        return {.head = head.position,
                .headAngles = world::viewAnglesOf(head.orientation * glm::conjugate(scene::stageToMap(0))),
                .otherHand = other.isTracked() ? std::optional(other.fist(rig).pose) : std::nullopt,
                .weaponHand = static_cast<uint8_t>(side_)};
    }

    void cycleLaser() {
        if (!std::exchange(laserHeld_, wishes_.laser) && wishes_.laser && scope_.magnification == 1)
            switchLaser();
    }

    void lowerWeapon() {
        swing_ = {};
        throw_ = {};
        haptics_.stopHum();
    }

    void rest() {
        lowerWeapon();
        grasp_.drop(uses_);
        wheel_.reset();
        gestures_.rest();
    }

    // A trigger brings back a weapon that was put away, and must be let go before it fires.
    void gesture(const avatar::Intent& intent, const input::Input& input, const scene::Rig& rig,
                 uint16_t& buttons) {
        if (holsters().isHandBare() && ((buttons & kTriggers) != 0 || intent.weaponWheel)) {
            holsters().takeWeaponBack();
            staleTriggers_ |= buttons & kTriggers;
            buttons &= ~kTriggers;
        }
        gestures_.steer({hands_, rig, input.head, side_, grasp_.isNearUsable(), seconds_}, wishes_, buttons);
    }

    void turnWheel(bool open, const input::Input& input) {
        const std::optional<Pose> hand = poseOf(input.hands[side_], 0);
        if (open && hand) {
            if (!wheel_) wheel_.emplace(inventory_.weapons(), input.head, *hand, around_.client);
            if (wheel_->follow(*hand)) haptics_.feel(side_, kNotch);
        } else if (!open) {
            if (wheel_ && wheel_->choice()) around_.client.selectWeapon(wheel_->choice()->command);
            wheel_.reset();
        }
    }

    server::Aim wield(const scene::Rig& rig, bool zoomed, uint16_t& buttons) {
        const WeaponProfile& profile = weapon().profile;
        const client::Fist fist = weaponHand().fist(rig);
        server::Aim aim{fist.pose.position, fist.toMap(weapon().fit.muzzle),
                        world::viewAnglesOf(fist.pose.orientation), profile.projectiles};
        if (profile.scope && stance_.pressesZoom(zoomed, seconds_)) buttons |= button::kAttack2;

        if (profile.action == Action::Swing) {
            const Swing::Step step = swing_.follow(weaponHand(), rig, weapon().fit.tip, arms_);
            if (step.began && !step.blow) playWhoosh();
            if (!step.blow) return aim;
            buttons |= button::kAttack;
            haptics_.feel(side_, kBlow);
            return *step.blow;
        }
        if (profile.action != Action::Shoot) {
            const bool trigger = (buttons & button::kAttack) != 0;
            if (throw_.follow(trigger, profile, weaponHand(), rig, seconds_) != trigger)
                buttons ^= button::kAttack;
            aim.throwVelocity = throw_.velocity();
        }
        return aim;
    }

    void playWhoosh() const {
        around_.client.play({.name = armoury_.game().whoosh,
                             .entity = around_.server.snapshot().player.index,
                             .channel = abi::Channel::Weapon,
                             .volume = 0.5f,
                             .attenuation = abi::sound::kNormalAttenuation});
    }

    void use(const scene::Rig& rig, server::Posture& posture, uint16_t& buttons) {
        Grasp::Reach reach{.head = posture.head};
        for (const input::Side side : {input::Left, input::Right}) {
            if (!hands_[side].isTracked() || (side != side_ && isTwoHanded())) continue;
            reach.hands[side] = hands_[side].fist(rig).pose.position;
            reach.wishes[side] = uses_[side];
        }
        const std::array<int, 2> before = grasp_.fixtures();
        if (grasp_.steer(reach, arms_, armoury_.game().use, seconds_)) buttons |= button::kUse;
        for (const input::Side side : {input::Left, input::Right}) {
            if (grasp_.fixtures()[side] != 0 && grasp_.fixtures()[side] != before[side])
                haptics_.feel(side, kInReach);
        }

        const auto usesBlindly = [&](input::Side side) { return uses_[side] && !hands_[side].isTracked(); };
        if (usesBlindly(input::Left) || usesBlindly(input::Right)) {
            buttons |= button::kUse;
        } else if (weaponHand().isTracked() || !grasp_.offered().empty()) {
            posture.inReach = grasp_.offered();
        }
    }

    void feelOutcome(const protocol::Snapshot& snapshot, const server::Outcome& outcome) {
        if (outcome.launched) throw_.noteLaunch();
        haptics_.feelShots(snapshot, {weapon().profile, side_, isTwoHanded(), buttons_, outcome.launched});
        const bool drives = (snapshot.player.clientData.flags & abi::flag::kOnTrain) != 0;
        if (const auto side = grasp_.follow(outcome.searched, drives))
            haptics_.feel(static_cast<input::Side>(*side), kUse);
    }

    // Only what is drawn stops at a wall. A blow or a shot has its own way of meeting one.
    client::Fist outOfWalls(input::Side side, const scene::Rig& rig, Vec3 tip) {
        client::Fist fist = hands_[side].fist(rig);
        const Vec3 way = arms_.wayOutOfWalls(head_, fist.pose.position, fist.toMap(tip));
        fist.pose.position += way;
        if (!std::exchange(touchesWall_[side], way != Vec3(0)) && touchesWall_[side])
            haptics_.feel(side, kInReach);
        return fist;
    }

    void showGlove(input::Side side, const client::Fist& fist, const std::optional<Curls>& round,
                   client::View& view) const {
        if (showsGloves_.value != 0)
            view.held.push_back({glove_, fist, gloveBones(fingers_[side].curls(round))});
    }

    void showEmptyHands(const scene::Rig& rig, client::View& view) const {
        for (const input::Side side : {input::Left, input::Right}) {
            if (hands_[side].isTracked()) showGlove(side, hands_[side].fist(rig), std::nullopt, view);
        }
    }

    void showWeaponHand(const protocol::Snapshot& snapshot, const scene::Rig& rig, client::View& view) {
        const Fit& fit = weapon().fit;
        const client::Fist fist = outOfWalls(side_, rig, weapon().isGun() ? fit.muzzle : fit.tip);
        showGlove(side_, fist, weapon().exists() ? std::optional(fit.curls) : std::nullopt, view);
        if (holsters().isHandBare())
            view.weapon = {.fist = fist, .shown = false, .muzzle = fist.pose.position};
        if (!weapon().exists()) return;

        const Vec3 muzzle = arms_.clearMuzzle(head_, fist.pose.position, fist.toMap(fit.muzzle));
        const bool scoped = weapon().isGun() && isZoomed(snapshot) && stance_.isAtEye();
        // It would cover the wheel.
        view.weapon = {.fist = fist, .shown = fit.isView && !scoped && !wheel_, .muzzle = muzzle};
        if (fit.isView) {
            view.weapon->pinnedBone = fit.pinnedBone;
            view.weapon->pin = fit.bones[fit.pinnedBone];
            if (weapon().drawn != fit.model) view.weapon->armless = weapon().drawn;
        } else if (!wheel_) {
            view.held.push_back({weapon().drawn, fist, fit.bones});
        }
        if (scoped) scope_ = scopeAlong(muzzle, forwardOf(fist), view.head, snapshot.player.clientData.fov);

        if (!scoped && (!weapon().isGun() || laser() == Laser::Off)) return;
        const Vec3 far = muzzle + forwardOf(fist) * kRangeUnits;
        const std::optional<server::Contact> contact = arms_.trace(muzzle, far);
        line_ = {muzzle, contact ? contact->point : far, contact.has_value()};
    }

    void showOtherHand(const protocol::Snapshot& snapshot, const client::Fist& fist, client::View& view) {
        const bool lights = torchIsOn(snapshot) && headTorch_.value == 0;
        const bool onGun = isTwoHanded() && view.weapon;
        const bool holds = lights || onGun || gestures_.isMagazineHeld();
        showGlove(otherSide(), fist, holds ? std::optional(kRoundOwnModels) : std::nullopt, view);
        if (wristDisplay_.value != 0 && scope_.magnification == 1) wrist_ = fist;
        if (!lights) return;
        if (!onGun && !gestures_.isMagazineHeld()) view.held.push_back({torch_, fist});
        view.torch = {(onGun ? view.weapon->fist : fist).pose.orientation * scene::stageToMap(0),
                      onGun ? view.weapon->muzzle
                            : arms_.clearMuzzle(head_, fist.pose.position, fist.toMap(kTorchLens))};
    }

    void showStatus(client::View& view) {
        if (wristDisplay_.value != 0 && view.weapon && scope_.magnification == 1 && !wheel_)
            gunHand_ = view.weapon->fist;
        view.statusOnHands = wristDisplay_.value == 2 && wrist_ && weaponHand().isTracked();
    }

    void switchLaser() {
        cvars().setLocked(laserSight_.name, std::to_string((static_cast<int>(laser()) + 1) % 3));
        around_.keepLaserSight(laserSight_.text);
    }

    avatar::Surroundings around_;
    server::Arms& arms_;
    Armoury armoury_;
    const Weapon noWeapon_{};
    const goldsrc::ModelPtr glove_ = makeGlove();
    const goldsrc::ModelPtr torch_ = makeTorch();

    const console::Cvar& laserSight_ = setting("vr_lasersight", "0");
    const console::Cvar& highlights_ = setting("vr_highlight_actionables", "1");
    const console::Cvar& showsGloves_ = setting("vr_hand_model", "1");
    const console::Cvar& headTorch_ = setting("vr_headtorch", "0");
    const console::Cvar& pitchDegrees_ = setting("vr_weapon_pitchadjust", "0");
    const console::Cvar& hapticStrength_ = setting("vr_haptics", "1");
    const console::Cvar& wristDisplay_ = setting("vr_wrist_hud", "2");

    std::array<TrackedHand, 2> hands_{TrackedHand(input::Left), TrackedHand(input::Right)};
    Stance stance_;
    Swing swing_;
    Throw throw_;
    Grasp grasp_;
    Backpack backpack_;
    Haptics haptics_;
    Inventory inventory_;
    Gestures gestures_{around_, armoury_, inventory_, haptics_};
    std::optional<Wheel> wheel_;
    const hud::Font* font_ = nullptr;  // Asked for before the first scene that shows it.
    uint32_t serial_ = 0;
    uint16_t staleTriggers_ = 0;
    bool laserHeld_ = false;
    std::array<Fingers, 2> fingers_;
    std::array<bool, 2> touchesWall_{};

    // Of this frame.
    input::Side side_ = input::Right;
    avatar::HandWishes wishes_;
    std::array<bool, 2> uses_{};
    float seconds_ = 0;
    uint16_t buttons_ = 0;
    Vec3 head_;
    std::optional<LineOfFire> line_;
    scene::Scope scope_;
    std::optional<client::Fist> wrist_;
    std::optional<client::Fist> gunHand_;
};

Hands::Hands(const avatar::Surroundings& surroundings) : parts_(std::make_unique<Parts>(surroundings)) {}

Hands::~Hands() = default;

void Hands::steer(const avatar::Intent& intent, const input::Input& input, const scene::Rig& rig,
                  double seconds, protocol::PlayerCommand& command) {
    parts_->steer(intent, input, rig, static_cast<float>(seconds), command.buttons);
}

void Hands::follow(const protocol::Snapshot& snapshot, const scene::Rig& rig, client::View& view) {
    parts_->follow(snapshot, rig, view);
}

void Hands::decorate(scene::Scene& scene) {
    parts_->decorate(scene);
}

std::vector<input::Pulse> Hands::takePulses() {
    return parts_->takePulses();
}

void Hands::remember(saves::Sections& sections) const {
    parts_->holsters().remember(sections);
}

void Hands::recall(const saves::Sections& sections) {
    parts_->holsters().recall(sections);
}

void Hands::feel(const input::Pulse& pulse) {
    parts_->feel(pulse);
}

}  // namespace fl::hands
