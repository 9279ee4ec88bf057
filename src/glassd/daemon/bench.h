// The GPU times of a run of frames, and the line that sums them up.
#pragma once

#include <optional>
#include <string>
#include <vector>

namespace fl::glassd {

class Bench {
public:
    void add(double gpuMs, std::optional<double> clockMHz);

    // Leaves out the first tenth of the frames, while caches and clocks settle.
    std::string summary() const;

private:
    std::vector<double> gpuMs_;
    std::vector<double> clockMHz_;
};

// The Steam Frame's GPU clock. Empty on other machines.
std::optional<double> gpuClockMHz();

}  // namespace fl::glassd
