#include "lambdavr/game/client/entities/motion.h"

#include <algorithm>
#include <cmath>

namespace fl::client {
namespace {

enum Channel : size_t { kOrigin = 0, kAngles = 3, kControllers = 6, kBlends = 10 };

constexpr float kThinkSeconds = 0.1f;
constexpr float kFadeSeconds = 0.2f;
constexpr float kTeleportUnits = 128;

Vec3 vectorAt(std::span<const float> channels, size_t first) {
    return {channels[first], channels[first + 1], channels[first + 2]};
}

bool movesInSteps(const abi::EntityState& entity) {
    return entity.moveType == abi::MoveType::Step ||
           (entity.entityFlags & abi::EntityState::kInterpolateSteps) != 0;
}

bool wraps(const goldsrc::StudioModel& model, size_t input) {
    return std::ranges::any_of(model.controllers, [&](const goldsrc::BoneController& controller) {
        return controller.wraps && static_cast<size_t>(controller.input) == input;
    });
}

}  // namespace

void Motion::update(const abi::EntityState& entity, const goldsrc::StudioModel* model, double time) {
    Channels now{entity.origin.x, entity.origin.y, entity.origin.z,
                 entity.angles.x, entity.angles.y, entity.angles.z};
    std::ranges::copy(entity.controllers, now.begin() + kControllers);
    std::copy_n(entity.blending, 2, now.begin() + kBlends);

    const Vec3 move = entity.origin - vectorAt(actual_, kOrigin);
    if (!started_ || model == nullptr || (entity.effects & abi::effect::kNoInterpolation) != 0 ||
        glm::length(move) > kTeleportUnits) {
        *this = {};
    } else if (entity.animationTime != thinkTime_) {
        beginStep(entity, *model, now);
    } else {
        carried_ = move;
    }

    time_ = time;
    thinkTime_ = entity.animationTime;
    actual_ = now;
    const float remaining = std::clamp(1 - static_cast<float>(time - stepStart_) / stepSeconds_, 0.0f, 1.0f);
    for (size_t channel = 0; channel < now.size(); ++channel)
        shown_[channel] = now[channel] + lag_[channel] * remaining;
    if (model != nullptr) animate(entity, *model);
    started_ = true;
}

void Motion::beginStep(const abi::EntityState& entity, const goldsrc::StudioModel& model,
                       const Channels& now) {
    stepStart_ = time_;
    stepSeconds_ = std::clamp(entity.animationTime - thinkTime_, 0.001f, 2 * kThinkSeconds);
    for (size_t channel = 0; channel < now.size(); ++channel) lag_[channel] = shown_[channel] - now[channel];

    for (int axis = 0; axis < 3; ++axis) {
        // What carries a monster goes on doing so, and must not be trailed, or a passenger would judder.
        float& offset = lag_[kOrigin + axis];
        float& turn = lag_[kAngles + axis];
        offset = movesInSteps(entity) ? offset + carried_[axis] : 0;
        turn = movesInSteps(entity) ? std::remainder(turn, 360.0f) : 0;
    }
    for (size_t input = 0; input < std::size(entity.controllers); ++input) {
        if (wraps(model, input))
            lag_[kControllers + input] = std::remainder(lag_[kControllers + input], 256.0f);
    }
    carried_ = {};
}

void Motion::animate(const abi::EntityState& entity, const goldsrc::StudioModel& model) {
    if (started_ && entity.sequence != animation_.sequence) {
        fading_ = animation_;
        fadeEnd_ = time_ + kFadeSeconds;
    }
    const float seconds = std::max(static_cast<float>(time_ - entity.animationTime), 0.0f) * entity.frameRate;
    animation_.sequence = entity.sequence;
    animation_.frame = world::frameOf(world::sequenceOf(model, entity.sequence), entity.frame, seconds);
    for (size_t input = 0; input < animation_.controllers.size(); ++input) {
        const float value = shown_[kControllers + input];
        animation_.controllers[input] = wraps(model, input) ? glm::mod(value, 256.0f) : value;
    }
    animation_.blending = {shown_[kBlends], shown_[kBlends + 1]};
}

double Motion::fadeStart() const {
    return time_ < fadeEnd_ ? fadeEnd_ - kFadeSeconds : 0;
}

world::Placement Motion::placement() const {
    return {vectorAt(shown_, kOrigin), vectorAt(shown_, kAngles)};
}

void Motion::sampleBones(const goldsrc::StudioModel& model, float mouth, world::Bones& bones) const {
    const auto speaking = [&](world::Animation animation) {
        animation.mouth = mouth;
        return animation;
    };
    world::sampleBones(model, speaking(animation_), bones);
    if (time_ >= fadeEnd_) return;
    world::Bones previous;
    world::sampleBones(model, speaking(fading_), previous);
    world::blendBones(model, bones, previous, static_cast<float>(fadeEnd_ - time_) / kFadeSeconds);
}

}  // namespace fl::client
