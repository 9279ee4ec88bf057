#include "lambdavr/game/avatar/body/stature.h"

#include <algorithm>
#include <utility>

namespace fl::avatar {

void Stature::track(float metres, const Preferences& preferences) {
    constexpr float kStandingMargin = 0.02f;
    metres_ = metres;
    if (std::exchange(seated_, preferences.seated) == false && preferences.seated) measure();
    tallestMetres_ = std::max(tallestMetres_, metres);

    // A known height becomes the game's, wherever the runtime believes the floor to be. Otherwise the floor
    // is the runtime's, and the wearer is taken to be of no more than common height.
    const float known = preferences.seated ? seatedMetres_ : preferences.eyeHeightMetres;
    const float scale = preferences.unitsPerMetre;
    const bool isKnown = preferences.seated || known != 0;
    const float upright =
        isKnown ? kStandingEyeUnits : std::min(tallestMetres_, input::kStandingHeightMetres) * scale;
    eyeUnits_ = isKnown ? kStandingEyeUnits + (metres - known) * scale : metres * scale;

    const float share = preferences.duckShare + (ducks_ ? kStandingMargin : 0);
    ducks_ = !preferences.seated && preferences.duckShare > 0 && eyeUnits_ < share * upright;
}

void Stature::measure() {
    tallestMetres_ = metres_;
    if (seated_ == true) seatedMetres_ = metres_;
}

}  // namespace fl::avatar
