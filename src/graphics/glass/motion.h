// Springs and ramps in closed form: a value at any time, with nothing to step. Times are seconds.
#pragma once

#include <optional>
#include <span>
#include <string_view>

namespace fl::glass {

// One instant on two clocks: the steady one that motion runs on, and the one that descriptions quote.
struct Moment {
    double seconds = 0;
    double epoch = 0;  // Unix time.

    // When a motion said to begin at `quotedEpoch` begins. One that is absent or implausible begins now.
    double startOf(std::optional<double> quotedEpoch) const;
};

struct Spring {
    double duration = 0;  // The undamped period.
    double bounce = 0;    // One minus the damping ratio, in [0, 1).

    bool operator==(const Spring&) const = default;
};

struct NamedSpring {
    std::string_view name;
    Spring spring;
};

// The springs that Glass Shell's pages animate with.
std::span<const NamedSpring> namedSprings();
std::optional<Spring> findSpring(std::string_view name);

// A value on its way to a target. A new target takes over from the value and velocity of the old motion.
class Motion {
public:
    explicit Motion(float value = 0) : from_(value), target_(value) {}

    void springTo(float target, Spring spring, double start);

    // At the speed that covers a distance of 1 in `sweepSeconds`; 0 jumps.
    void rampTo(float target, double sweepSeconds, double start);

    float at(double time) const { return static_cast<float>(stateAt(time).value); }
    bool moving(double time) const { return !stateAt(time).settled; }
    float from() const { return static_cast<float>(from_); }
    float target() const { return target_; }

private:
    struct State {
        double value = 0;
        double velocity = 0;
        bool settled = false;
    };

    void retarget(float target, double start);
    State stateAt(double time) const;
    State springAfter(double elapsed) const;

    double from_;
    float target_;
    double velocity_ = 0;
    double start_ = 0;
    std::optional<Spring> spring_;
    double sweepSeconds_ = 0;
};

constexpr Spring kSheetIn{0.5, 0};
constexpr Spring kSheetOut{0.35, 0};
constexpr double kMaterializeSeconds = 0.25;
constexpr double kDematerializeSeconds = 0.35;
constexpr double kReducedMotionSeconds = 0.18;

}  // namespace fl::glass
