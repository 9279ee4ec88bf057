// How the passthrough feed's picture lies in the view of one eye.
#pragma once

#include <optional>

#include "core/base/files.h"
#include "core/base/math.h"

namespace fl::room {

// The defaults are a Steam Frame's: about 83 by 53 degrees of the right eye.
struct Calibration {
    // Picture coordinates, from 0 to 1, are scale * (x, y) / -z + offset for a point in the eye's space.
    Vec2 scale{0.5617f, -0.9998f};
    Vec2 offset{0.4998f, 0.4997f};
    double latencySeconds = 0.014;
    int eye = 1;  // 0 is the left.

    // Takes a direction in the eye's space to (u, v, 1) times its depth.
    Mat3 pictureFromEye() const;
};

// Takes "a b c d latency_ms [eye]". Throws, with the cause, if the numbers are missing or implausible.
Calibration parseCalibration(std::string_view text);

// Where the Liquid Glass Frame app writes it.
Path calibrationFile();

// Empty if there is no such file. Throws, naming it, if it is wrong.
std::optional<Calibration> readCalibration(const Path& file);

}  // namespace fl::room
