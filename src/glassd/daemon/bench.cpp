#include "glassd/daemon/bench.h"

#include <algorithm>
#include <fstream>

#include "core/base/text.h"

namespace fl::glassd {
namespace {

constexpr double kFullClockMHz = 903;

std::vector<double> settledAndSorted(const std::vector<double>& samples) {
    std::vector<double> settled(samples.begin() + std::ssize(samples) / 10, samples.end());
    std::ranges::sort(settled);
    return settled;
}

}  // namespace

void Bench::add(double gpuMs, std::optional<double> clockMHz) {
    gpuMs_.push_back(gpuMs);
    if (clockMHz) clockMHz_.push_back(*clockMHz);
}

std::string Bench::summary() const {
    const std::vector<double> times = settledAndSorted(gpuMs_);
    if (times.empty()) return "bench: 0 frames timed";
    const double median = times[times.size() / 2];
    std::string line = fl::format("bench: {} frames, gpu median {:.3f} ms, p90 {:.3f} ms, min {:.3f} ms",
                                  times.size(), median, times[times.size() * 9 / 10], times.front());
    if (const std::vector<double> clocks = settledAndSorted(clockMHz_); !clocks.empty()) {
        const double clock = clocks[clocks.size() / 2];
        line += fl::format("; GPU clock median {:.0f} MHz ({:.3f} ms at {:.0f} MHz)", clock,
                           median * clock / kFullClockMHz, kFullClockMHz);
    }
    return line;
}

std::optional<double> gpuClockMHz() {
    std::ifstream file("/sys/class/devfreq/3d00000.gpu/cur_freq");
    double hertz = 0;
    return file >> hertz ? std::optional(hertz / 1e6) : std::nullopt;
}

}  // namespace fl::glassd
