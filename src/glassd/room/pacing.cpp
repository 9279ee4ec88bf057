#include "glassd/room/pacing.h"

#include <algorithm>
#include <utility>

namespace fl::room {
namespace {

// Long enough for the map's moving average to settle.
constexpr double kStreamOnSeconds = 0.75;

// 7 % of a core, and with the shot's own 60 ms a change still shows within a second.
constexpr double kStillShotSeconds = 0.8;

}  // namespace

void Pacing::setAttention(Attention attention, double now) {
    if (std::exchange(attention_, attention) == attention) return;
    if (attention == Attention::Hidden) {
        // The wearer still faces where the window was, so these see the room that it hid.
        extraShots_ = {now + 0.6, now + 2};
    } else {
        extraShots_.clear();
        noteChange(now + kDashboardFadeSeconds);
    }
}

void Pacing::noteChange(double now) {
    streamUntil_ = std::max(streamUntil_, now + kStreamOnSeconds);
}

void Pacing::noteLook(double now) {
    lastLook_ = now;
    std::erase_if(extraShots_, [now](double due) { return due <= now; });
}

bool Pacing::streams(double now) const {
    return attention_ == Attention::Always || (attention_ == Attention::Showing && now < streamUntil_);
}

double Pacing::nextShot() const {
    if (attention_ != Attention::Hidden) return lastLook_ + kStillShotSeconds;
    if (idleHz_ <= 0) return kNever;
    return std::min(lastLook_ + 1 / idleHz_, extraShots_.empty() ? kNever : extraShots_.front());
}

}  // namespace fl::room
