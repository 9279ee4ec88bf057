// What the wearer sees, measured in dumps: the HUD, the menu's laser and the flat screen.
#include <cmath>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "program.h"
#include "support/places.h"

namespace fl::test {
namespace {

Image readStereo() {
    return readPng(outputFolder() / "vr-dumps/vr-stereo.png");
}

int brightness(Rgba8 pixel) {
    return pixel.r + pixel.g + pixel.b;
}

// Of all the light in a picture, on the plane one unit before the eye.
struct Spread {
    Vec2 centre;
    float axisDegrees = 0;  // Of its longest direction, anticlockwise.
};

Spread spreadOf(const Image& picture, const Fov& fov) {
    double total = 0;
    glm::dvec2 sum(0);
    glm::dvec3 squares(0);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            const double weight = brightness(picture.at(x, y));
            if (weight == 0) continue;
            const glm::dvec2 at(
                render::rayThrough({{}, fov}, {picture.width, picture.height}, Vec2(x, y) + 0.5f));
            total += weight;
            sum += weight * at;
            squares += weight * glm::dvec3(at.x * at.x, at.x * at.y, at.y * at.y);
        }
    }
    EXPECT_GT(total, 1e4);
    const glm::dvec2 mean = sum / total;
    const glm::dvec3 moments =
        squares / total - glm::dvec3(mean.x * mean.x, mean.x * mean.y, mean.y * mean.y);
    return {Vec2(mean),
            static_cast<float>(glm::degrees(std::atan2(2 * moments.y, moments.x - moments.z) / 2))};
}

// Outside the map everything is black but the HUD.
State hudAlone(float metres, float rollDegrees, int eyeSize) {
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_msaa 0\nvr_hand_model 0\nvr_wrist_hud 0"));
    return stateAt(30,
                   {fl::format("--diag=diag_roll={}", rollDegrees), fl::format("+vr_hud_distance {}", metres),
                    "+wait; wait; wait; setpos 3000 3000 3000"},
                   eyeSize);
}

TEST(Hud, ItsDisparityIsThatOfItsDistance) {
    constexpr int kEyeSize = 2160;
    for (const float metres : {1.0f, 2.0f}) {
        const State state = hudAlone(metres, 0, kEyeSize);
        const Fov& fov = state.eyes[0].fov;
        const float pixelsPerUnit = kEyeSize / (std::tan(fov.right) - std::tan(fov.left));
        const Vec2 shift =
            (spreadOf(readEye(0), fov).centre - spreadOf(readEye(1), state.eyes[1].fov).centre) *
            pixelsPerUnit;
        const float predicted = 0.064f / metres * pixelsPerUnit;
        std::cout << fl::format("{} m: {:.2f} px, against {:.2f} predicted\n", metres, shift.x, predicted);
        EXPECT_NEAR(shift.x, predicted, 1);
        EXPECT_NEAR(shift.y, 0, 1);
    }
}

TEST(Hud, ItStaysLevelWhenTheHeadRolls) {
    const auto slantAt = [](float roll) {
        const State state = hudAlone(1, roll, 720);
        return spreadOf(readEye(0), state.eyes[0].fov).axisDegrees + roll;
    };
    const float level = slantAt(0);
    for (const float roll : {-20.0f, 20.0f}) {
        const float off = std::remainder(slantAt(roll) - level, 180.0f);
        std::cout << fl::format("roll {}: {:.2f} degrees off level\n", roll, off);
        EXPECT_NEAR(off, 0, 1);
    }
}

TEST(Laser, ItsDotLiesOnTheCursorOverTheBeamAndScreen) {
    constexpr int kSize = 720;
    const State state = stateAt(5, {"--diag=diag_hand_yaw=12", "--diag=diag_hand_pitch=-4", "+menu"}, kSize);
    ASSERT_EQ(state.layers.size(), 3u);
    EXPECT_EQ(state.layers[0].name + state.layers[1].name + state.layers[2].name, "screenbeamdot");
    ASSERT_TRUE(state.menu && state.menu->cursor);
    const Vec3 cursor = state.layers[0].pointAt(*state.menu->cursor);
    EXPECT_LT(glm::distance(state.layers[2].pose.position, cursor), 0.002);
    EXPECT_LT(glm::distance(state.layers[1].pointAt({0.5f, 0}), cursor), 0.002);

    const Image seen = readStereo();
    for (const int eye : {0, 1}) {
        const IVec2 pixel = render::pixelOf(state.eyesOnStage[eye], IVec2(kSize), cursor);
        EXPECT_GT(brightness(seen.at(eye * kSize + pixel.x, pixel.y)), 750);
        EXPECT_LT(brightness(seen.at(eye * kSize + pixel.x - 6, pixel.y - 6)), 600);
    }
}

TEST(FlatScreen, TheGameHangsOnAScreenAndTheTurnStickLooksAbout) {
    const State before = stateAt(3, {"+vr_flat_screen", "1"});
    const State state = stateAt(40, {"--diag=diag_press=RSUP@5+10"}, 256);
    EXPECT_NEAR(before.forward().z, 0, 1e-3);
    EXPECT_NEAR(glm::degrees(std::asin(state.forward().z)), 20, 1);
    EXPECT_EQ(state.eyes[0].pose.position, state.eyes[1].pose.position);

    ASSERT_EQ(state.layers.size(), 1u);
    const Image seen = readStereo();
    const IVec2 middle = render::pixelOf(state.eyesOnStage[0], IVec2(256), state.layers[0].pose.position);
    EXPECT_NEAR(brightness(seen.at(middle.x, middle.y)), brightness(readEye(0).at(128, 128)), 60);
    EXPECT_GT(brightness(seen.at(middle.x, middle.y)), 60);
    EXPECT_EQ(brightness(seen.at(middle.x, 10)), 0);
}

TEST(FlatScreen, TheCrossbowZoomsTheWholeView) {
    FL_SKIP_WITHOUT_TEST_DATA();
    FL_SKIP_WITHOUT_GAME_LIBS();
    const auto picture = [](const char* presses) {
        stateAt(300,
                halfLifeArguments({"--map", "c0a2", presses, "+vr_flat_screen", "1", "+sv_cheats", "1",
                                   "+wait; give weapon_crossbow"}),
                128);
        return readEye(0);
    };
    const Image wide = picture("--diag=diag_press=");
    const Image zoomed = picture("--diag=diag_press=LT@200+5");

    // From 90 degrees to 20: what was 8 pixels from the middle is now 45.
    double asZoomed = 0;
    double asBefore = 0;
    for (int y = -8; y < 8; ++y) {
        for (int x = -8; x < 8; ++x) {
            const IVec2 at((Vec2(x, y) + 0.5f) * 5.67f + 64.0f);
            asZoomed += std::abs(brightness(zoomed.at(at.x, at.y)) - brightness(wide.at(64 + x, 64 + y)));
            asBefore += std::abs(brightness(zoomed.at(at.x, at.y)) - brightness(wide.at(at.x, at.y)));
        }
    }
    EXPECT_LT(asZoomed, asBefore / 2);
}

TEST(Screenshot, EachIsANewFileOfTheView) {
    stateAt(6, {"+screenshot"});
    stateAt(2, {"+screenshot"});
    const Path folder = outputFolder() / "screenshots";
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder), {}), 2);
    const Image picture = readPng(folder / "range-0002.png");
    const IVec2 ahead = render::pixelOf({{}, readState().eyes[0].fov}, IVec2(32), {0, 0, -1});
    EXPECT_EQ(IVec2(picture.width, picture.height), IVec2(1920, 1080));
    EXPECT_NEAR(brightness(picture.at(960, 540)), brightness(readEye(0).at(ahead.x, ahead.y)), 90);
    for (const Rgba8 pixel : picture.pixels) ASSERT_EQ(pixel.a, 255);
}

TEST(Probe, TheDumpedEyesAreRedAndBlue) {
    stateAt(1, {"--diag=probe=1"});
    EXPECT_EQ(readEye(0).at(9, 9), (Rgba8{255, 0, 0, 255}));
    EXPECT_EQ(readEye(1).at(9, 9), (Rgba8{0, 0, 255, 255}));
}

}  // namespace
}  // namespace fl::test
