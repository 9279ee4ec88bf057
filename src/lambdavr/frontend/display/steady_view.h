// A view for onlookers, cut out of the left eye's picture. It stays level and follows the head smoothly, as
// far as the picture reaches.
#pragma once

#include "core/input/input.h"
#include "lambdavr/frontend/display/layer.h"

namespace fl::frontend {

class SteadyView {
public:
    void follow(const input::View& eye, double seconds);

    // Sixteen by nine.
    input::View view() const;

    // The eye's picture, where it fills the eye's view.
    Layer eyeLayer() const;

private:
    input::View eye_;
    Quat orientation_;
};

}  // namespace fl::frontend
