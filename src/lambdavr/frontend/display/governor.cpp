#include "lambdavr/frontend/display/governor.h"

#include <algorithm>
#include <cmath>
#include <sstream>
#include <utility>

#include "core/base/math.h"
#include "core/base/text.h"

namespace fl::frontend {
namespace {

// A load is GPU time as a share of the display's period. The gaps between these keep it from oscillating.
constexpr double kHighLoad = 0.90;
constexpr double kLoadAfterLowering = 0.76;
constexpr double kMostLoadAfterClimbing = 0.84;

// Until they are measured, the inset and the samples are taken to save what they would if pixels were all.
constexpr std::array kBestGains{0.38, 0.9025, 0.48, 1.0};

constexpr double kClimbSeconds = 2;
constexpr double kLongestClimbSeconds = 64;
constexpr double kRelapseSeconds = 30;
constexpr double kForgetSeconds = 180;
constexpr double kSettledSeconds = 10;

// SteamVR has taken five seconds to change the rate, and halves it for up to 14 after a late frame.
constexpr double kRateChangeSeconds = 8;
constexpr double kLongestHalvedSeconds = 30;

bool isWholeFraction(double hertz, double ofHertz) {
    const double times = ofHertz / hertz;
    return times > 0.9 && std::abs(times / std::round(times) - 1) < 0.03;
}

}  // namespace

void Governor::Times::add(double milliseconds) {
    values = {values[1], values[2], milliseconds};
    ++count;
}

double Governor::Times::median() const {
    const auto [least, most] = std::minmax(values[0], values[1]);
    return std::clamp(values[2], least, most);
}

bool Governor::Times::steady() const {
    const auto [least, most] = std::ranges::minmax(values);
    return most < least * 1.08;
}

Governor::Governor(QualityChoices choices, const std::string& memory)
    : choices_(std::move(choices)), firstClimbSeconds_(kClimbSeconds) {
    const std::array counts{choices_.insets.size(), choices_.scales.size(), choices_.samples.size(),
                            choices_.refreshHz.size()};
    std::istringstream words(memory);
    for (const Kind kind : {Inset, Size, Samples, Rate}) {
        Steps& steps = steps_[kind];
        double gain = 0;
        words >> steps.taken >> gain;
        steps.most = static_cast<int>(counts[kind]) - 1;
        steps.taken = std::clamp(steps.taken, 0, steps.most);
        steps.gain = confine(gain, kBestGains[kind], 1.0);
    }
}

Quality Governor::quality() const {
    return {choices_.insets[steps_[Inset].taken], choices_.scales[steps_[Size].taken],
            choices_.samples[steps_[Samples].taken], choices_.refreshHz[steps_[Rate].taken]};
}

std::optional<std::string> Governor::takeMemory() {
    if (now_ < changed_ + kSettledSeconds || std::exchange(remembered_, true)) return std::nullopt;
    if (std::ranges::all_of(steps_, [](const Steps& steps) { return steps.taken == 0; })) return "";
    std::string memory;
    for (const Steps& steps : steps_) memory += fl::format("{} {:.3f} ", steps.taken, steps.gain);
    return std::string(trim(memory));
}

std::optional<std::string> Governor::add(const Measure& measure) {
    if (measure.periodSeconds <= 0) return std::nullopt;
    followPeriod(measure.periodSeconds);
    if (measure.quality != quality()) {
        if (trial_) trial_->before.add(measure.gpuMilliseconds);
        return std::nullopt;
    }
    times_.add(measure.gpuMilliseconds);
    if (times_.count < times_.values.size()) return std::nullopt;
    if (trial_) return judgeTrial();

    // One slow frame, as when a level is uploaded, says nothing of the next.
    const double load = loadOf(std::min(times_.values[1], times_.values[2]));
    if (load <= kHighLoad) return climb(load);
    roomSince_ = now_;
    return lower(load);
}

// A halved rate is no reason to draw more: it ends only once frames fit the whole rate again.
void Governor::followPeriod(double seconds) {
    now_ += seconds;
    const double hertz = 1 / seconds;
    if (isWholeFraction(hertz, quality().refreshHz)) displayHz_ = quality().refreshHz;
    const bool halved = hertz < displayHz_ * 0.75 && isWholeFraction(hertz, displayHz_);
    if (halved && !halvedSince_) halvedSince_ = now_;
    if (halved && now_ < *halvedSince_ + kLongestHalvedSeconds) return;
    halvedSince_.reset();
    displayHz_ = hertz;
}

double Governor::loadOf(double milliseconds) const {
    const double comingHz = now_ < kRateChangeSeconds ? quality().refreshHz : 0;
    return milliseconds / 1000 * std::max(displayHz_, comingHz);
}

double Governor::expectedGain(Kind kind, int from, int to) const {
    if (kind == Rate) return static_cast<double>(choices_.refreshHz[to]) / choices_.refreshHz[from];
    return std::pow(steps_[kind].gain, to - from);
}

bool Governor::runsAtOwnRate() const {
    return std::abs(displayHz_ - quality().refreshHz) < 2;
}

// By the frames on either side of the change, between which the scene has had no time to change much.
std::optional<std::string> Governor::judgeTrial() {
    const auto [kind, from, before] = *trial_;
    if (kind == Rate && !runsAtOwnRate() && now_ < changed_ + kRateChangeSeconds) return std::nullopt;
    trial_.reset();

    Steps& steps = steps_[kind];
    const int taken = steps.taken - from;
    const double ratio = times_.median() / before.median();
    const bool steady = before.steady() && times_.steady();
    if (kind == Inset || kind == Samples) {
        const double gain = confine(std::pow(ratio, 1.0 / taken), kBestGains[kind], 1.0);
        steps.gain =
            steady ? gain : std::max(gain, steps.gain);  // Too low a gain would never be tried again.
    }
    if (taken < 0 && ratio > 1.1) steps.barredUntil = 0;  // So it had helped after all.

    constexpr double kLeastShareOfSaving = 0.15;
    const double hopedSaving = 1 - std::pow(kBestGains[kind], taken);
    const bool useless =
        kind == Rate ? !runsAtOwnRate() : steady && 1 - ratio < hopedSaving * kLeastShareOfSaving;
    const double load = loadOf(times_.median());
    if (taken < 0 || !useless) return line(load, "kept");

    steps.barredUntil = now_ + steps.barSeconds;
    steps.barSeconds *= 2;
    std::string said = change(kind, from, load, "no help, back to");
    if (kind == Rate) trial_.reset();
    return said;
}

std::optional<std::string> Governor::lower(double load) {
    for (const Kind kind : {Inset, Size, Samples, Rate}) {
        const Steps& steps = steps_[kind];
        // At any other rate than ours, the wearer or the runtime has chosen.
        if (steps.taken == steps.most || now_ < steps.barredUntil || (kind == Rate && !runsAtOwnRate()))
            continue;
        int to = steps.taken + 1;
        while (to < steps.most && load * expectedGain(kind, steps.taken, to) > kLoadAfterLowering) ++to;

        if (climbed_ && now_ < *climbed_ + kRelapseSeconds) {
            firstClimbSeconds_ = std::min(firstClimbSeconds_ * 2, kLongestClimbSeconds);
        } else if (now_ > lowered_ + kForgetSeconds) {
            firstClimbSeconds_ = kClimbSeconds;
        }
        climbed_.reset();
        lowered_ = now_;
        return change(kind, to, load, "down to");
    }
    return std::nullopt;
}

std::optional<std::string> Governor::climb(double load) {
    for (const Kind kind : {Rate, Samples, Size, Inset}) {
        const int taken = steps_[kind].taken;
        if (taken == 0 || (kind == Rate && !runsAtOwnRate())) continue;
        if (halvedSince_ || load * expectedGain(kind, taken, taken - 1) > kMostLoadAfterClimbing)
            roomSince_ = now_;
        if (now_ < roomSince_ + (climbed_ ? kClimbSeconds : firstClimbSeconds_)) break;
        climbed_ = now_;
        return change(kind, taken - 1, load, "up to");
    }
    return std::nullopt;
}

std::string Governor::change(Kind kind, int to, double load, std::string_view verb) {
    trial_ = {kind, std::exchange(steps_[kind].taken, to), std::exchange(times_, {})};
    changed_ = roomSince_ = now_;
    remembered_ = false;
    return line(load, verb);
}

std::string Governor::line(double load, std::string_view outcome) const {
    return fl::format("[vr-governor] {:.2f} s, GPU at {:.0f} %: {} {}", now_, load * 100, outcome,
                      describe(quality()));
}

}  // namespace fl::frontend
