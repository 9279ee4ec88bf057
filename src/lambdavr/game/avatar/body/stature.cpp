#include "lambdavr/game/avatar/body/stature.h"

#include <algorithm>
#include <utility>

namespace fl::avatar {

void Stature::track(float metres, const Settings& settings) {
    constexpr float kStandingMargin = 0.02f;
    metres_ = metres;
    if (std::exchange(seated_, settings.seated) == false && settings.seated) measure();
    tallestMetres_ = std::max(tallestMetres_, metres);

    // A known height becomes the game's, wherever the runtime believes the floor to be. Otherwise the floor
    // is the runtime's, and the wearer is taken to be of no more than common height.
    const float known = settings.seated ? seatedMetres_ : settings.eyeHeightMetres;
    const float scale = settings.unitsPerMetre;
    const bool isKnown = settings.seated || known != 0;
    const float upright =
        isKnown ? kStandingEyeUnits : std::min(tallestMetres_, input::kStandingHeightMetres) * scale;
    eyeUnits_ = isKnown ? kStandingEyeUnits + (metres - known) * scale : metres * scale;

    const float share = settings.duckShare + (ducks_ ? kStandingMargin : 0);
    ducks_ = !settings.seated && settings.duckShare > 0 && eyeUnits_ < share * upright;
}

void Stature::measure() {
    tallestMetres_ = metres_;
    if (seated_ == true) seatedMetres_ = metres_;
}

}  // namespace fl::avatar
