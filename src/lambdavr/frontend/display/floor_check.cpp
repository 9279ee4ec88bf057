#include "lambdavr/frontend/display/floor_check.h"

#include <cmath>
#include <utility>

namespace fl::frontend {

std::optional<float> FloorCheck::follow(float headMetres, float uprightMetres, double seconds) {
    constexpr float kSittingDropMetres = 0.8f;
    constexpr float kLyingDropMetres = 1.9f;
    constexpr float kMostRiseMetres = 0.6f;
    constexpr float kUsualMetres = 0.45f;
    constexpr double kSureSeconds = 0.5;

    const float rise = headMetres - uprightMetres;
    const float riseOverRuntimes = rise + floorMetres_;
    // A floor that was lowered while the headset lay on a desk goes back once it is worn.
    const bool runtimeWasRight = floorMetres_ < 0 && std::abs(riseOverRuntimes) < kUsualMetres;
    const bool possible = !runtimeWasRight && rise < kMostRiseMetres &&
                          -rise < (upright_ ? kSittingDropMetres : kLyingDropMetres);
    lastedSeconds_ = std::exchange(possible_, possible) == possible ? lastedSeconds_ + seconds : 0;
    if (lastedSeconds_ < kSureSeconds) return std::nullopt;

    upright_ = false;
    if (possible) return std::nullopt;
    lastedSeconds_ = 0;
    floorMetres_ = std::abs(riseOverRuntimes) < kUsualMetres ? 0 : riseOverRuntimes;
    return floorMetres_;
}

}  // namespace fl::frontend
