// Foveation by an inset. The pictures stay in each test's output folder.
#include <cmath>

#include "core/base/log.h"
#include "lambdavr/frontend/render/head.h"
#include "lambdavr/frontend/render/props/still_level.h"
#include "lambdavr/link/scene/hud_placement.h"
#include "pixels.h"
#include "support/places.h"

namespace fl::test {
namespace {

constexpr VkExtent2D kFrameSize{2160, 2160};

std::array<Vec3, 3> gazes() {
    return {Vec3(0, 0, -1), Vec3(0.31f, 0.12f, -1), Vec3(-0.5f, -0.35f, -1)};
}

// The mean, in levels, over the pixels that are between those angles from the gaze.
double differenceAround(const Image& one, const Image& other, const Fov& fov, Vec3 gaze, Vec2 degrees) {
    double sum = 0;
    int count = 0;
    for (int y = 0; y < one.height; y += 3) {
        for (int x = 0; x < one.width; x += 3) {
            const Vec3 ray = render::rayThrough({{}, fov}, {one.width, one.height}, Vec2(x, y) + 0.5f);
            const float off = glm::degrees(std::acos(glm::dot(glm::normalize(ray), glm::normalize(gaze))));
            if (off < degrees.x || off > degrees.y) continue;
            const Rgba8 a = one.at(x, y);
            const Rgba8 b = other.at(x, y);
            sum += std::abs(a.r - b.r) + std::abs(a.g - b.g) + std::abs(a.b - b.b);
            count += 3;
        }
    }
    return sum / count;
}

void expectLikeThePlainPicture(StillLevel& level, Vec3 head, uint32_t side, VkSampleCountFlags samples) {
    Camera camera({.eyeSize = {side, side}, .samples = samples, .anisotropy = 1});
    const Eyes eyes = frameEyes(head, {5, 20, 10});
    const scene::Scene scene = *level.sceneFrom(head);
    const Camera::Shot plain = camera.shoot(scene, eyes);
    for (const Vec3& gaze : gazes()) {
        const Camera::Shot shot =
            camera.shootWithInset(scene, eyes, render::placeInset({side, side}, eyes, gaze, {}));
        EXPECT_EQ(shot.stats.worldFaces, plain.stats.worldFaces);
        for (size_t view = 0; view < 2; ++view) {
            const auto within = [&](Vec2 degrees) {
                return differenceAround(plain.pictures[view], shot.pictures[view], eyes[view].fov, gaze,
                                        degrees);
            };
            logInfo("{:.3f} levels within 20 degrees, {:.2f} at the seam, {:.2f} beyond", within({0, 20}),
                    within({20, 30}), within({40, 90}));
            EXPECT_LT(within({0, 20}), 0.25);
            EXPECT_LT(within({20, 90}), 6);
        }
        writePng(outputFolder() / fl::format("gaze{}.png", gaze.x), sideBySide(shot.pictures));
    }
}

TEST(Inset, MatchesThePlainPictureRoundTheGazeInBothEyes) {
    StillLevel level(buildFolder() / "share/framelight", outputFolder(), "range", "range");
    expectLikeThePlainPicture(level, level.start(), 384, VK_SAMPLE_COUNT_4_BIT);
}

TEST(FullInset, MatchesOnAnotherAuthorsMapAtTheFramesSize) {
    FL_SKIP_WITHOUT_TEST_DATA();
    StillLevel level(goldsrcContentFolder(), outputFolder(), "valve", "c0a2");
    expectLikeThePlainPicture(level, {32, 272, 40}, kFrameSize.width, VK_SAMPLE_COUNT_1_BIT);
}

bool holds(const render::Inset& inset, size_t view, Vec2 pixel, float edgeShare) {
    const Vec2 across = (pixel - Vec2(inset.corners[view])) / Vec2(inset.size.width, inset.size.height);
    return std::max(std::abs(across.x - 0.5f), std::abs(across.y - 0.5f)) <= 0.502f - edgeShare;
}

TEST(Inset, HoldsTwentyFiveDegreesAndIsOpaqueToTwenty) {
    const Eyes eyes = frameEyes({});
    for (const Vec3& gaze : gazes()) {
        const render::Inset inset = render::placeInset(kFrameSize, eyes, gaze, {});
        EXPECT_TRUE(inset.size.width % 16 == 0 && inset.size.height % 16 == 0);
        const Vec3 axis = glm::normalize(gaze);
        for (int around = 0; around < 360; around += 10) {
            const Vec3 across = glm::angleAxis(glm::radians(static_cast<float>(around)), axis) *
                                glm::normalize(glm::cross(axis, Vec3(0, 1, 0)));
            for (size_t view = 0; view < 2; ++view) {
                const auto pixelAt = [&](float degrees) {
                    return render::pixelOf({{}, eyes[view].fov}, IVec2(2160),
                                           axis + across * std::tan(glm::radians(degrees)));
                };
                if (pixelAt(25).x < 0) continue;  // Off the picture.
                EXPECT_TRUE(holds(inset, view, pixelAt(25), 0));
                EXPECT_TRUE(holds(inset, view, pixelAt(20), render::kInsetEdgeShare));
            }
        }
    }
}

TEST(Inset, StaysInThePictureWhereverTheGazeGoes) {
    for (const Vec3& gaze : {Vec3(9, 0, -1), Vec3(0, -1, 0), Vec3(0, 0, 1), Vec3(0)}) {
        const render::Inset inset = render::placeInset(kFrameSize, frameEyes({}), gaze, {});
        for (const IVec2& corner : inset.corners) {
            EXPECT_TRUE(corner.x >= 0 && corner.y >= 0 && inset.size.width > 0 && inset.size.height > 0);
            EXPECT_TRUE(corner.x + inset.size.width <= 2160 && corner.y + inset.size.height <= 2160);
        }
    }
}

TEST(Inset, HoldsTheWholeHudIfTheGazeIsNotTracked) {
    const scene::Hud hud{{{}}, {640, 480}, 40, 40};
    const Eyes eyes = frameEyes({}, {0, 0, 20});
    const render::Inset inset = render::placeInset(kFrameSize, eyes, std::nullopt, hud);
    const Mat3 placed = scene::placementOf(hud, render::Head(eyes).pose());
    for (size_t view = 0; view < 2; ++view) {
        for (const Vec3& corner : {Vec3(0, 0, 1), Vec3(640, 0, 1), Vec3(0, 480, 1), Vec3(640, 480, 1)})
            EXPECT_TRUE(holds(inset, view, render::pixelOf(eyes[view], IVec2(2160), placed * corner),
                              render::kInsetEdgeShare));
    }
}

}  // namespace
}  // namespace fl::test
