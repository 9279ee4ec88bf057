// Sums up frames into a [vr-perf] line every ten seconds.
#pragma once

#include <cstdint>
#include <optional>
#include <string>

namespace fl::frontend {

struct FrameTimes {
    double nowSeconds = 0;
    double periodSeconds = 0;  // The display's, or 0.
    double cpuMilliseconds = 0;
    double gpuMilliseconds = 0;
};

class PerfLog {
public:
    // The line, when one is due.
    std::optional<std::string> add(const FrameTimes& frame);

    // For the frames since the last line, if there were any.
    std::optional<std::string> flush();

private:
    struct Sums {
        uint64_t frames = 0;
        uint64_t missed = 0;
        double seconds = 0;
        double cpuMilliseconds = 0;
        double gpuMilliseconds = 0;
    };

    std::optional<double> lastFrameSeconds_;
    Sums sums_;
};

}  // namespace fl::frontend
