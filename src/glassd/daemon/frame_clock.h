// When to look at the head and draw: just after the display's refresh, and on average at most so often.
#pragma once

#include "platform/steamvr/runtime.h"

namespace fl::glassd {

class FrameClock {
public:
    explicit FrameClock(double mostPerSecond) : interval_(1 / mostPerSecond), period_(interval_) {}

    double due() const { return due_; }

    // Call it once `due` has come. Without a display the clock keeps a beat of its own.
    void advance(double now, const std::optional<steamvr::Vsync>& vsync);

private:
    void follow(double time, uint64_t count);

    double interval_;
    double period_;
    std::optional<double> beat_;  // The time of some refresh.
    double earliest_ = 0;
    double due_ = 0;

    double countedAt_ = 0;
    std::optional<uint64_t> count_;
};

}  // namespace fl::glassd
