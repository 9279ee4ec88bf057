#include "lambdavr/game/client/entities/figure.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include <glm/gtc/quaternion.hpp>

#include "goldsrc/world/angles.h"
#include "lambdavr/game/client/entities/joints.h"

namespace fl::client {
namespace {

constexpr float kSlowestWalk = 12;  // Units a second.
constexpr Vec3 kForward(1, 0, 0);
constexpr Vec3 kUp(0, 0, 1);

// How much of a gap closes in that time.
float shareOf(float seconds, float lagSeconds) {
    return 1 - std::exp(-seconds / lagSeconds);
}

Quat turnOf(float yawDegrees) {
    return glm::angleAxis(glm::radians(yawDegrees), kUp);
}

Pose mirrored(const Pose& pose) {
    const Quat turn = pose.orientation;
    return {Quat(turn.w, -turn.x, turn.y, -turn.z), pose.position * Vec3(1, -1, 1)};
}

// A stranger's numbers may be any.
Pose nearer(const Pose& from, const Pose& to, float share) {
    constexpr float kFarthestUnits = 128;
    const float size = glm::dot(to.orientation, to.orientation);
    const Quat orientation = size > 0.5f && size < 2 ? glm::normalize(to.orientation) : Quat();
    return {glm::normalize(glm::slerp(from.orientation, orientation, share)),
            glm::mix(from.position, glm::clamp(to.position, -kFarthestUnits, kFarthestUnits), share)};
}

// The pitches that a sequence's blends span, in degrees upwards.
Vec2 pitchesOf(const goldsrc::StudioModel& model, int index) {
    const goldsrc::Sequence& sequence = world::sequenceOf(model, index);
    if (sequence.blendCount < 2) return {};
    return {confine(sequence.blendRange[0], -90.0f, 0.0f), confine(sequence.blendRange[1], 0.0f, 90.0f)};
}

}  // namespace

float legLengthOf(const abi::EntityState& player) {
    constexpr float kStandingUnits = 36;
    return player.bounds.min.z < 0 ? std::min(-player.bounds.min.z, kStandingUnits) : kStandingUnits;
}

abi::EntityState atEase(abi::EntityState entity) {
    std::ranges::fill(entity.controllers, 127);
    std::ranges::fill(entity.blending, 127);
    entity.angles *= Vec3(0, 1, 0);
    return entity;
}

// The filter runs ahead by the velocity, so that a running player is not drawn behind where they can be hit.
void Figure::follow(const Step& step) {
    constexpr float kTeleportUnits = 96;
    constexpr float kOriginLagSeconds = 0.04f;
    constexpr float kHandLagSeconds = 0.025f;
    smoothed_ = step.carried * smoothed_ + velocity_ * step.seconds;
    const bool afresh = !started_ || !(glm::distance(smoothed_, step.origin) < kTeleportUnits);
    if (afresh) {
        *this = {};
        smoothed_ = step.origin;
    } else if (step.seconds > 0) {
        const float share = shareOf(step.seconds, kOriginLagSeconds);
        const Vec3 error = step.origin - smoothed_;
        smoothed_ += error * share * (2 - share);
        velocity_ += error * share * share / step.seconds;
    }
    started_ = true;
    seconds_ = step.seconds;
    origin_ = step.uneven ? smoothed_ : step.origin;
    onGround_ = step.onGround;
    take(step.presence, step.uneven && !afresh ? shareOf(step.seconds, kHandLagSeconds) : 1);
    face(afresh ? INFINITY : step.seconds);
}

void Figure::take(const protocol::Presence& presence, float share) {
    presence_.head = nearer(presence_.head, presence.head, share);
    for (size_t side = 0; side < presence.hands.size(); ++side) {
        std::optional<Pose>& hand = presence_.hands[side];
        hand = presence.hands[side]
                   ? std::optional(nearer(hand.value_or(Pose{}), *presence.hands[side], hand ? share : 1))
                   : std::nullopt;
    }
    presence_.weaponHand = presence.weaponHand != 0 ? 1 : 0;
}

// Shoulders face between the head and the hands. Legs face the way that they go, or its opposite.
void Figure::face(float seconds) {
    constexpr float kHandPullPerUnit = 0.03f;
    constexpr float kSidewaysDegrees = 110;
    const Vec3 look = presence_.head.orientation * kForward;
    Vec3 way = look - presence_.head.orientation * kUp * look.z;  // It holds when they look straight down.
    for (const std::optional<Pose>& hand : presence_.hands) {
        if (hand) way += (hand->position - presence_.head.position) * kHandPullPerUnit;
    }
    torsoYaw_ +=
        world::angleBetween(torsoYaw_, world::yawOf(way)) * (isTracked() ? shareOf(seconds, 0.12f) : 1);

    pace_ = glm::length(Vec2(velocity_));
    const bool walks = pace_ > kSlowestWalk;
    float heading = walks ? world::yawOf(velocity_) : torsoYaw_;
    if (std::abs(world::angleBetween(torsoYaw_, heading)) > kSidewaysDegrees) {
        heading += 180;
        pace_ = -pace_;
    }

    // By way of the front, and never further round than a spine can twist.
    const float twist =
        glm::mix(world::angleBetween(torsoYaw_, legYaw_), world::angleBetween(torsoYaw_, heading),
                 shareOf(seconds, walks ? 0.08f : 0.25f));
    legYaw_ = torsoYaw_ + std::clamp(twist, -kSidewaysDegrees, kSidewaysDegrees);
}

std::optional<Pose> Figure::fist(size_t side) const {
    return presence_.hands[side] ? std::optional(inMap(*presence_.hands[side])) : std::nullopt;
}

// In degrees upwards. A tracked head and tracked hands do their own aiming.
float Figure::pitch() const {
    return isTracked() ? 0 : -world::viewAnglesOf(presence_.head.orientation).x;
}

abi::EntityState Figure::stateFor(abi::EntityState entity, const goldsrc::StudioModel& model,
                                  bool alive) const {
    entity = atEase(entity);
    entity.origin = origin_;
    if (!alive) return entity;
    entity.angles.y = torsoYaw_;
    if (const Vec2 pitches = pitchesOf(model, entity.sequence); pitches[0] < pitches[1])
        entity.blending[0] = static_cast<uint8_t>(
            confine((pitch() - pitches[0]) / (pitches[1] - pitches[0]), 0.0f, 1.0f) * 255);
    return entity;
}

// A step in the room has no velocity, so the game takes the player to be standing.
int Figure::gaitOf(const abi::EntityState& entity, const goldsrc::StudioModel& model) const {
    constexpr int kWalking = 3;  // ACT_WALK and ACT_CROUCH.
    constexpr int kCrawling = 17;
    constexpr float kDuckedLegUnits = 18;
    if (!onGround_ || std::abs(pace_) <= kSlowestWalk ||
        world::sequenceOf(model, entity.gaitSequence).linearMovement.x > 0)
        return entity.gaitSequence;
    const auto walk =
        std::ranges::find(model.sequences, legLengthOf(entity) <= kDuckedLegUnits ? kCrawling : kWalking,
                          &goldsrc::Sequence::activity);
    return walk != model.sequences.end() ? static_cast<int>(walk - model.sequences.begin())
                                         : entity.gaitSequence;
}

// All below the spine goes by the gait, if there is one.
void Figure::stride(const abi::EntityState& entity, const goldsrc::StudioModel& model,
                    const Humanoid& humanoid, const Motion& motion, world::Bones& bones) {
    constexpr float kFadeSeconds = 0.2f;
    fade_ = std::max(fade_ - seconds_ / kFadeSeconds, 0.0f);
    if (const int gait = gaitOf(entity, model); std::exchange(gait_, gait) != gait) {
        fadingLegs_ = legs_;
        fade_ = 1;
    }
    legs_ = motion.animation();
    if (gait_ != 0) {
        const goldsrc::Sequence& gait = world::sequenceOf(model, gait_);
        const float stridesPerSecond = gait.linearMovement.x > 1
                                           ? pace_ / gait.linearMovement.x
                                           : gait.framesPerSecond / static_cast<float>(gait.frameCount);
        phase_ = confine(glm::fract(phase_ + stridesPerSecond * seconds_), 0.0f, 1.0f);
        legs_.sequence = gait_;
        legs_.frame = phase_ * static_cast<float>(gait.frameCount - 1);
    } else if (fade_ == 0) {
        return;
    }

    world::Bones legs;
    world::sampleBones(model, legs_, legs);
    if (fade_ > 0) {
        world::Bones before;
        world::sampleBones(model, fadingLegs_, before);
        world::blendBones(model, legs, before, fade_);
    }
    const BoneSet upper = humanoid.spine.empty() ? BoneSet() : humanoid.branches[humanoid.spine.front()];
    for (size_t bone = 0; bone < model.bones.size(); ++bone) {
        if (!upper[bone]) bones[bone] = legs[bone];
    }
}

void Figure::pose(const abi::EntityState& entity, const goldsrc::Model& model, const Humanoid& humanoid,
                  const Motion& motion, const Pose& wrist, world::Bones& bones) {
    constexpr Vec3 kNeckFromEyes(-4, 0, -4);
    const goldsrc::StudioModel& studio = *model.studio;
    const float hipYaw = humanoid.spine.empty() ? torsoYaw_ : legYaw_;
    const Quat torso = turnOf(torsoYaw_);
    motion.sampleBones(studio, 0, bones);
    stride(entity, studio, humanoid, motion, bones);

    // The hull lies under the eyes, and a body behind them.
    Vec3 root = origin_ + torso * kForward * (isTracked() ? kNeckFromEyes.x : 0);
    if (humanoid.standsOnOrigin) root.z -= legLengthOf(entity);
    world::chainBones(studio, {turnOf(hipYaw), root}, bones);

    // An animation stands side-on to aim, which would put a tracked hand out of reach.
    Joints joints(humanoid, bones);
    const float stance = isTracked() ? world::angleBetween(hipYaw, joints.shoulderYaw().value_or(hipYaw)) : 0;
    joints.twist(world::angleBetween(hipYaw, torsoYaw_) - stance);

    if (humanoid.head && (isTracked() || model.generated)) {
        joints.bringHeadTo(head() * kNeckFromEyes, torso * kForward);
        joints.place(*humanoid.head,
                     {head().orientation * humanoid.headInFrame, bones[*humanoid.head].position});
    } else if (!humanoid.spine.empty()) {
        // The pitch that the sequence's blends do not give.
        const Vec2 blended = pitchesOf(studio, entity.sequence);
        const float rest = glm::radians(pitch() - std::clamp(pitch(), blended[0], blended[1]));
        const Vec3 right = torso * Vec3(0, -1, 0);
        joints.turn(humanoid.spine.front(), glm::angleAxis(rest / 3, right));
        joints.turn(*humanoid.head, glm::angleAxis(rest * 2 / 3, right));
        for (const std::optional<Humanoid::Limb>& arm : humanoid.arms) {
            if (arm) joints.turn(arm->root, glm::angleAxis(rest * 2 / 3, right));
        }
    }

    for (size_t side = 0; side < humanoid.arms.size(); ++side) {
        if (!humanoid.arms[side] || !fist(side)) continue;
        const Pose inRight = side == weaponHand() ? wrist : bareWrist();
        const Pose target = *fist(side) * (side == 0 ? mirrored(inRight) : inRight);
        joints.reach(*humanoid.arms[side],
                     {target.orientation * humanoid.handsInFrame[side], target.position},
                     torso * Vec3(-0.5f, side == 0 ? 0.6f : -0.6f, -1));
    }
}

}  // namespace fl::client
