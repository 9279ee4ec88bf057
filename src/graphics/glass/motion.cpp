#include "graphics/glass/motion.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <numbers>

namespace fl::glass {

double Moment::startOf(std::optional<double> quotedEpoch) const {
    constexpr double kPlausibleSeconds = 2;
    if (!quotedEpoch || std::abs(*quotedEpoch - epoch) > kPlausibleSeconds) return seconds;
    return seconds + (*quotedEpoch - epoch);
}

std::span<const NamedSpring> namedSprings() {
    static constexpr std::array<NamedSpring, 11> kSprings{{
        {"interactive", {0.15, 0.14}},
        {"hover-in", {0.2, 0}},
        {"fade", {0.3, 0}},
        {"snappy", {0.35, 0.15}},
        {"release-touch", {0.4, 0.25}},
        {"morph-open", {0.45, 0.2}},
        {"morph-close", {0.3, 0}},
        {"sheet-in", kSheetIn},
        {"sheet-out", kSheetOut},
        {"page", {0.45, 0}},
        {"depth", {0.3, 0}},
    }};
    return kSprings;
}

std::optional<Spring> findSpring(std::string_view name) {
    for (const NamedSpring& named : namedSprings()) {
        if (named.name == name) return named.spring;
    }
    return std::nullopt;
}

void Motion::springTo(float target, Spring spring, double start) {
    retarget(target, start);
    spring_ = spring;
}

void Motion::rampTo(float target, double sweepSeconds, double start) {
    retarget(target, start);
    spring_.reset();
    sweepSeconds_ = sweepSeconds;
}

void Motion::retarget(float target, double start) {
    const State state = stateAt(start);
    from_ = state.value;
    velocity_ = state.velocity;
    target_ = target;
    start_ = start;
}

Motion::State Motion::stateAt(double time) const {
    if (time < start_) return {from_, 0, from_ == target_};
    const double elapsed = time - start_;
    if (spring_) return springAfter(elapsed);

    const double distance = target_ - from_;
    if (elapsed >= std::abs(distance) * sweepSeconds_) return {target_, 0, true};
    const double velocity = std::copysign(1 / sweepSeconds_, distance);
    return {from_ + velocity * elapsed, velocity};
}

Motion::State Motion::springAfter(double elapsed) const {
    const double frequency = 2 * std::numbers::pi / spring_->duration;
    const double decay = frequency * (1 - spring_->bounce);
    const double ringing = std::sqrt(frequency * frequency - decay * decay);

    // As the ringing goes to zero these become 1 and the time, which is the critically damped solution.
    const double cosine = std::cos(ringing * elapsed);
    const double sine = ringing > 0 ? std::sin(ringing * elapsed) / ringing : elapsed;

    const double first = from_ - target_;
    const double push = velocity_ + decay * first;
    const double envelope = std::exp(-decay * elapsed);
    const double offset = envelope * (first * cosine + push * sine);
    const double velocity = envelope * (push * cosine - first * ringing * ringing * sine) - decay * offset;

    const double travel = std::max(std::abs(first), 0.01);
    if (std::abs(offset) < 0.001 * travel && std::abs(velocity) < 0.01 * travel / spring_->duration) {
        return {target_, 0, true};
    }
    return {target_ + offset, velocity};
}

}  // namespace fl::glass
