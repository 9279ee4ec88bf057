// Reading colours back from a shot.
#pragma once

#include <gtest/gtest.h>

#include "lambdavr/frontend/render/props/camera.h"
#include "lambdavr/frontend/render/props/flat_map.h"

namespace fl::test {

constexpr Rgb8 kBlack{0, 0, 0};
constexpr Rgb8 kWhite{255, 255, 255};
constexpr Rgb8 kRed{255, 0, 0};
constexpr Rgb8 kGreen{0, 255, 0};
constexpr Rgb8 kBlue{0, 0, 255};

inline render::RendererOptions smallEyes(uint32_t side = 96) {
    return {.eyeSize = {side, side}, .samples = VK_SAMPLE_COUNT_1_BIT, .anisotropy = 1};
}

inline Rgba8 colourAt(const Image& picture, const render::Eye& eye, Vec3 point) {
    const IVec2 pixel(render::pixelOf(eye, {picture.width, picture.height}, point));
    return picture.pixels.at(pixel.y * picture.width + pixel.x);
}

// Whether every eye sees that colour where `point` is.
inline testing::AssertionResult shows(const Camera::Shot& shot, Vec3 point, Rgb8 colour,
                                      const Eyes& eyes = frameEyes({})) {
    constexpr int kTolerance = 3;
    for (size_t view = 0; view < shot.pictures.size(); ++view) {
        const Rgba8 seen = colourAt(shot.pictures[view], eyes[view], point);
        if (std::abs(seen.r - colour.r) > kTolerance || std::abs(seen.g - colour.g) > kTolerance ||
            std::abs(seen.b - colour.b) > kTolerance) {
            return testing::AssertionFailure()
                   << "eye " << view << " sees " << +seen.r << ", " << +seen.g << ", " << +seen.b;
        }
    }
    return testing::AssertionSuccess();
}

}  // namespace fl::test
