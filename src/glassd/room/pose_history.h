// Where something was a moment ago. A camera frame shows the room from where the eye was when it was taken.
#pragma once

#include <deque>
#include <optional>

#include "core/base/math.h"

namespace fl::room {

class PoseHistory {
public:
    // In order of time.
    void add(double seconds, const Pose& pose);

    // Empty unless there are samples close by on both sides: a guess would smear the map.
    std::optional<Pose> at(double seconds) const;

private:
    struct Sample {
        double seconds;
        Pose pose;
    };

    std::deque<Sample> samples_;
};

}  // namespace fl::room
