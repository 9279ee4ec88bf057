#include "lambdavr/game/avatar/hands/tracked_hand.h"

#include <algorithm>

namespace fl::hands {
namespace {

constexpr double kThrowSeconds = 0.1;
constexpr double kSmoothingSeconds = 0.025;

// Anything faster is a controller found again, or a hand that moved during a pause.
constexpr float kFastestMetresPerSecond = 15;

}  // namespace

std::optional<Pose> poseOf(const input::Hand& hand, float pitchDegrees) {
    if (!hand.aim) return std::nullopt;
    return Pose{hand.aim->orientation * glm::angleAxis(glm::radians(pitchDegrees), Vec3(1, 0, 0)),
                hand.grip.value_or(*hand.aim).position};
}

void TrackedHand::track(const std::optional<Pose>& onStage, double seconds) {
    time_ += seconds;
    if (!onStage) return samples_.clear();
    if (isTracked() &&
        glm::distance(onStage->position, samples_[0].pose.position) > kFastestMetresPerSecond * seconds)
        samples_.clear();
    samples_.push_front({*onStage, time_});
    while (samples_.size() > 2 && samples_.back().time < time_ - kThrowSeconds - kSmoothingSeconds)
        samples_.pop_back();
}

client::Fist TrackedHand::fistAt(const scene::Rig& rig, size_t age) const {
    const Pose inMap = rig.toMap(samples_[std::min(age, samples_.size() - 1)].pose);
    return {side_ == input::Left ? scene::Holder::LeftHand : scene::Holder::RightHand,
            {inMap.orientation * glm::conjugate(scene::stageToMap(0)), inMap.position}};
}

Vec3 TrackedHand::velocityAt(const scene::Rig& rig, Vec3 point, size_t age) const {
    size_t older = age;
    while (older + 1 < samples_.size() && samples_[age].time - samples_[older].time < kSmoothingSeconds)
        ++older;
    const auto seconds = static_cast<float>(samples_[age].time - samples_[older].time);
    return seconds > 0 ? (fistAt(rig, age).toMap(point) - fistAt(rig, older).toMap(point)) / seconds
                       : Vec3(0);
}

Vec3 TrackedHand::throwVelocity(const scene::Rig& rig) const {
    Vec3 fastest;
    for (size_t age = 0; age < samples_.size() && samples_[age].time > time_ - kThrowSeconds; ++age) {
        if (const Vec3 then = velocityAt(rig, {}, age); glm::length(then) > glm::length(fastest))
            fastest = then;
    }
    return fastest;
}

}  // namespace fl::hands
