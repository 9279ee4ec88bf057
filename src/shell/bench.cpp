#include "shell/bench.h"

#include <algorithm>
#include <array>
#include <cstdlib>

#include <fcntl.h>
#include <unistd.h>

#include "base/files.h"
#include "base/text.h"

namespace fl::shell {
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
    const Descriptor file(::open("/sys/class/devfreq/3d00000.gpu/cur_freq", O_RDONLY | O_CLOEXEC));
    std::array<char, 32> hertz{};
    if (!file || ::read(file.get(), hertz.data(), hertz.size() - 1) <= 0) return std::nullopt;
    return std::strtod(hertz.data(), nullptr) / 1e6;
}

}  // namespace fl::shell
