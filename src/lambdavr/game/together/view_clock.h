// The time at which a guest shows its host's level: far enough in the past that the next moment has nearly
// always come, and no further. It runs a little fast or slow to get there.
#pragma once

#include <array>
#include <cstdint>

namespace fl::together {

class ViewClock {
public:
    explicit ViewClock(int64_t newestMs);

    int64_t ms() const { return ms_; }

    // `newestMs` is the time of the latest moment that has come.
    void advance(int ms, int64_t newestMs);

private:
    int64_t ms_;
    double owedMs_ = 0;
    std::array<int64_t, 2> leastLeadMs_;  // Of the newest moment, in this period and the one before.
    int periodMs_ = 0;
};

}  // namespace fl::together
