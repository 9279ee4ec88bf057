#include "graphics/glass/live_glass.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace fl::glass {

void LiveGlass::apply(Description description, const Moment& now) {
    const bool first = !std::exchange(started_, true);
    if (description.look != lookTarget_) {
        lookFrom_ = first || description.reduceMotion ? description.look : look(now.seconds);
        lookTarget_ = description.look;
        lookStart_ = now.seconds;
    }

    const float dim = description.roomDim;
    if (first) {
        roomDim_ = Motion(dim);
    } else if (dim != roomDim_.target() && description.reduceMotion) {
        roomDim_.rampTo(dim, kReducedMotionSeconds, now.seconds);
    } else if (dim != roomDim_.target()) {
        roomDim_.springTo(dim, dim > roomDim_.at(now.seconds) ? kSheetIn : kSheetOut, now.seconds);
    }

    std::vector<LiveSurface> next;
    for (Surface& surface : description.surfaces) {
        const auto known = std::ranges::find_if(
            surfaces_, [&](const LiveSurface& live) { return live.description().name == surface.name; });
        if (known != surfaces_.end()) {
            next.push_back(std::move(*known));
            surfaces_.erase(known);
        } else {
            next.emplace_back(options_);
        }
        next.back().apply(std::move(surface), description.reduceMotion, now);
    }
    surfaces_ = std::move(next);
}

Picture LiveGlass::picture(const LiveSurface& surface, double now) const {
    return surface.picture(look(now), std::clamp(roomDim_.at(now), 0.0f, 1.0f), now);
}

float LiveGlass::lookLeftToEase(double now) const {
    constexpr double kTimeConstant = 0.04;
    const double left = std::exp(-std::max(now - lookStart_, 0.0) / kTimeConstant);
    return lookFrom_ == lookTarget_ || left < 0.001 ? 0 : static_cast<float>(left);
}

Look LiveGlass::look(double now) const {
    const float left = lookLeftToEase(now);
    const auto eased = [&](auto Look::* term) { return glm::mix(lookTarget_.*term, lookFrom_.*term, left); };
    return {eased(&Look::dial),  eased(&Look::refract), eased(&Look::frost),
            eased(&Look::light), eased(&Look::hue),     eased(&Look::hueStrength)};
}

bool LiveGlass::moving(const LiveSurface& surface, double now) const {
    return lookLeftToEase(now) > 0 || roomDim_.moving(now) || surface.moving(now);
}

}  // namespace fl::glass
