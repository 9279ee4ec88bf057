#include "glassd/daemon/frame_clock.h"

#include <algorithm>
#include <cmath>

namespace fl::glassd {

void FrameClock::advance(double now, const std::optional<steamvr::Vsync>& vsync) {
    if (vsync) follow(now - vsync->secondsAgo, vsync->count);
    if (!beat_) beat_ = now;

    // What a frame was late by is carried over, so 72 frames a second use four refreshes in five at 90 Hz.
    earliest_ = std::max(earliest_, now - period_) + interval_;

    // The reported times jitter, and the refresh that has just been must not be taken for the next.
    const double after = std::max(earliest_ - period_ / 4, now + period_ / 4);
    due_ = *beat_ + std::ceil((after - *beat_) / period_) * period_;
}

void FrameClock::follow(double time, uint64_t count) {
    constexpr uint64_t kRefreshesToAverage = 16;
    beat_ = time;
    if (count_ && count - *count_ < kRefreshesToAverage) return;
    if (count_) {
        // The count stands still while the display sleeps.
        const double period = (time - countedAt_) / static_cast<double>(count - *count_);
        if (period > 1 / 250.0 && period < 1 / 50.0) period_ = period;
    }
    count_ = count;
    countedAt_ = time;
}

}  // namespace fl::glassd
