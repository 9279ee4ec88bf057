// Keeps the GPU's time within the display's period. docs/developers/rendering.md has the rules. Its only
// clock is the frames that it is told of.
#pragma once

#include <array>
#include <optional>

#include "lambdavr/frontend/display/quality.h"

namespace fl::frontend {

class Governor {
public:
    struct Measure {
        Quality quality;  // That the frame was drawn with, which may be a change ago.
        double gpuMilliseconds = 0;
        double periodSeconds = 0;  // As the runtime gives it now.
    };

    // Starts where `memory` says, or at the best if that is empty or damaged.
    Governor(QualityChoices choices, const std::string& memory);

    const QualityChoices& choices() const { return choices_; }
    Quality quality() const;

    // Returns a line for the log if the quality has changed, or what a change gave is now known.
    std::optional<std::string> add(const Measure& measure);

    // What to start from next time. It comes once each time that the quality has settled somewhere new.
    std::optional<std::string> takeMemory();

private:
    // In the order in which they are given up.
    enum Kind { Inset, Size, Samples, Rate, KindCount };

    struct Steps {
        int taken = 0;
        int most = 0;
        double gain = 1;  // The time after one step over the time before it, as last measured.
        double barredUntil = 0;
        double barSeconds = 60;
    };

    // The GPU's milliseconds for the last three frames.
    struct Times {
        std::array<double, 3> values{};
        size_t count = 0;

        void add(double milliseconds);
        double median() const;
        bool steady() const;
    };

    // A change whose effect is not known yet.
    struct Trial {
        Kind kind;
        int from;
        Times before;
    };

    void followPeriod(double seconds);
    double loadOf(double milliseconds) const;
    double expectedGain(Kind kind, int from, int to) const;
    bool runsAtOwnRate() const;

    std::optional<std::string> judgeTrial();
    std::optional<std::string> lower(double load);
    std::optional<std::string> climb(double load);
    std::string change(Kind kind, int to, double load, std::string_view verb);
    std::string line(double load, std::string_view outcome) const;

    QualityChoices choices_;
    std::array<Steps, KindCount> steps_;
    Times times_;
    std::optional<Trial> trial_;

    double now_ = 0;
    double displayHz_ = 0;  // What it would be if the runtime had not halved it.
    std::optional<double> halvedSince_;

    double changed_ = 0;
    double lowered_ = 0;
    std::optional<double> climbed_;  // Since the last lowering.
    double roomSince_ = 0;           // Each frame since then would have fitted a step higher.
    double firstClimbSeconds_;       // How long that must last after a lowering.
    bool remembered_ = true;
};

}  // namespace fl::frontend
