// Remembers what a description cannot say: where each cell lies and how far each motion has come.
// Descriptions go in when they change; a picture comes out for any later time.
#pragma once

#include "graphics/glass/live_surface.h"

namespace fl::glass {

class LiveGlass {
public:
    explicit LiveGlass(const LiveGlassOptions& options = {}) : options_(options) {}

    void apply(Description description, const Moment& now);

    // In the order of the last description.
    const std::vector<LiveSurface>& surfaces() const { return surfaces_; }

    Picture picture(const LiveSurface& surface, double now) const;

    // As drawn: it eases toward the description's.
    Look look(double now) const;

    // Whether a later picture of the surface could differ from this one.
    bool moving(const LiveSurface& surface, double now) const;

private:
    float lookLeftToEase(double now) const;

    LiveGlassOptions options_;
    std::vector<LiveSurface> surfaces_;
    bool started_ = false;
    Look lookFrom_;
    Look lookTarget_;
    double lookStart_ = 0;
    Motion roomDim_;
};

}  // namespace fl::glass
