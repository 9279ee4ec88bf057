#include "glassd/tools/selftest.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "core/base/log.h"
#include "graphics/glass/motion.h"

namespace fl::glassd {
namespace {

constexpr double kTolerance = 0.002;
constexpr int kTurnMs = 120;  // Still on the way up, for every curve.
constexpr int kEndMs = 2000;

// Heads for 1 and turns back for 0, once early and once at rest. `steer(motion, target, time)` sets a target,
// and `simulate(value, velocity, target)` advances by a millisecond.
template <typename Steer, typename Simulate>
double worstError(const Steer& steer, const Simulate& simulate) {
    double worst = 0;
    for (const int turnMs : {kTurnMs, kEndMs / 2}) {
        glass::Motion motion;
        double value = 0;
        double velocity = 0;
        for (int ms = 0; ms < kEndMs; ++ms) {
            const float target = ms < turnMs ? 1 : 0;
            if (target != motion.target()) steer(motion, target, ms / 1000.0);
            worst = std::max(worst, std::abs(motion.at(ms / 1000.0) - value));
            simulate(value, velocity, target);
        }
    }
    return worst;
}

double springError(glass::Spring spring) {
    const double frequency = 2 * std::numbers::pi / spring.duration;
    return worstError(
        [&](glass::Motion& motion, float target, double time) { motion.springTo(target, spring, time); },
        [&](double& value, double& velocity, double target) {
            constexpr int kSteps = 200;
            constexpr double kStep = 0.001 / kSteps;
            for (int step = 0; step < kSteps; ++step) {
                const double pull = frequency * (target - value) - 2 * (1 - spring.bounce) * velocity;
                velocity += frequency * pull * kStep;
                value += velocity * kStep;
            }
        });
}

double rampError(double sweepSeconds) {
    const double step = 0.001 / sweepSeconds;
    return worstError(
        [&](glass::Motion& motion, float target, double time) { motion.rampTo(target, sweepSeconds, time); },
        [&](double& value, double&, double target) { value += std::clamp(target - value, -step, step); });
}

}  // namespace

bool selfTestPhase() {
    bool passed = true;
    const auto report = [&](std::string_view name, double error) {
        logInfo("{:14} worst error {:.5f}", name, error);
        passed = passed && error <= kTolerance;
    };
    for (const glass::NamedSpring& named : glass::namedSprings())
        report(named.name, springError(named.spring));
    report("materialize", rampError(glass::kMaterializeSeconds));
    report("dematerialize", rampError(glass::kDematerializeSeconds));
    report("reduced motion", rampError(glass::kReducedMotionSeconds));
    logInfo("selftest phase: {}", passed ? "PASS" : "FAIL");
    return passed;
}

}  // namespace fl::glassd
