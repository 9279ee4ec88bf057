#include "lambdavr/game/together/view_clock.h"

#include <algorithm>

namespace fl::together {
namespace {

constexpr int64_t kFirstLeadMs = 50;
constexpr int64_t kSpareMs = 20;  // One more lost packet than lately.
constexpr int64_t kToleranceMs = 8;
constexpr int64_t kMostLeadMs = 350;   // Beyond that it leaps.
constexpr int64_t kMostGuessMs = 100;  // Beyond that it waits.
constexpr int kPeriodMs = 1500;

}  // namespace

ViewClock::ViewClock(int64_t newestMs) : ms_(newestMs - kFirstLeadMs), leastLeadMs_{kSpareMs, kSpareMs} {}

void ViewClock::advance(int ms, int64_t newestMs) {
    constexpr double kSettleMs = 500;
    const int64_t lead = newestMs - (ms_ + ms);
    if (lead > kMostLeadMs) {
        *this = ViewClock(newestMs);
        return;
    }

    periodMs_ += ms;
    if (periodMs_ > kPeriodMs) {
        leastLeadMs_ = {lead, leastLeadMs_[0]};
        periodMs_ = 0;
    }
    leastLeadMs_[0] = std::min(leastLeadMs_[0], lead);
    const int64_t excess = std::min(leastLeadMs_[0], leastLeadMs_[1]) - kSpareMs;
    if (excess < 0 || excess > kToleranceMs)
        owedMs_ += ms * std::clamp(static_cast<double>(excess) / kSettleMs, -0.08, 0.05);

    const auto paid = static_cast<int64_t>(owedMs_);
    owedMs_ -= static_cast<double>(paid);
    const int64_t extra = std::max<int64_t>(std::min(paid, lead + kMostGuessMs), -ms);
    for (int64_t& least : leastLeadMs_) least -= extra;
    ms_ += ms + extra;
}

}  // namespace fl::together
