// When the camera is worth its cost. Over V4L2, streaming takes 19 % of a core; a shot, which attaches for
// one frame, 60 ms.
#pragma once

#include <limits>
#include <vector>

namespace fl::room {

constexpr double kNever = std::numeric_limits<double>::infinity();

// Panels fade for this long when the dashboard opens or closes, and cannot be cut out reliably meanwhile.
constexpr double kDashboardFadeSeconds = 0.4;

enum class Attention {
    Hidden,   // No glass shows: rare shots, so that the room is known when it does.
    Showing,  // A stream while the head or the room moves, and frequent shots while both are still.
    Always,   // A stream.
};

class Pacing {
public:
    // `idleHz` is the rate of shots while hidden. With 0 there are none.
    explicit Pacing(double idleHz) : idleHz_(idleHz) {}

    void setAttention(Attention attention, double now);
    Attention attention() const { return attention_; }

    // The head or the room has moved.
    void noteChange(double now);

    // The camera has been looked through, whatever came of it.
    void noteLook(double now);

    bool streams(double now) const;
    double nextShot() const;

private:
    double idleHz_;
    Attention attention_ = Attention::Hidden;
    double streamUntil_ = -kNever;
    double lastLook_ = -kNever;
    std::vector<double> extraShots_;  // The earliest first.
};

}  // namespace fl::room
