#include "glassd/room/pose_history.h"

#include <algorithm>

namespace fl::room {

void PoseHistory::add(double seconds, const Pose& pose) {
    constexpr size_t kKept = 256;
    samples_.push_back({seconds, pose});
    if (samples_.size() > kKept) samples_.pop_front();
}

std::optional<Pose> PoseHistory::at(double seconds) const {
    constexpr double kLongestGapSeconds = 0.25;
    const auto after = std::ranges::upper_bound(samples_, seconds, {}, &Sample::seconds);
    if (after == samples_.begin() || after == samples_.end()) return std::nullopt;
    const Sample& before = *std::prev(after);
    const double gap = after->seconds - before.seconds;
    if (gap > kLongestGapSeconds) return std::nullopt;

    const auto share = static_cast<float>((seconds - before.seconds) / gap);
    return Pose{glm::slerp(before.pose.orientation, after->pose.orientation, share),
                glm::mix(before.pose.position, after->pose.position, share)};
}

}  // namespace fl::room
