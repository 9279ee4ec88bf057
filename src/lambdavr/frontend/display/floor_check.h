// Notices a floor that cannot be right. The Steam Frame's has been at the wearer's chin, and above their
// head.
#pragma once

#include <optional>

namespace fl::frontend {

class FloorCheck {
public:
    // For each frame in which the headset is worn and tracked. `headMetres` is above the floor in use, and
    // `uprightMetres` is the wearer's eye height. Returns a new floor, as a height above the runtime's.
    std::optional<float> follow(float headMetres, float uprightMetres, double seconds);

    // The wearer has just put the headset on or recentred, and so is sitting or standing.
    void expectUpright() { upright_ = true; }

private:
    float floorMetres_ = 0;
    bool upright_ = true;
    bool possible_ = true;
    double lastedSeconds_ = 0;
};

}  // namespace fl::frontend
