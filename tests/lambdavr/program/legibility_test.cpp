// Contrast and depth of Half-Life's HUD, the wrist, the wheel and captions, measured in dumps.
#include <algorithm>
#include <cmath>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "program.h"
#include "support/places.h"

namespace fl::test {
namespace {

constexpr int kEyeSize = 1440;

int levelOf(Rgba8 pixel) {
    return std::max({pixel.r, pixel.g, pixel.b});
}

// As WCAG 2 has it.
double luminanceOf(Rgba8 pixel) {
    const auto linear = [](double level) {
        return level <= 10 ? level / 255 / 12.92 : std::pow((level / 255 + 0.055) / 1.055, 2.4);
    };
    return 0.2126 * linear(pixel.r) + 0.7152 * linear(pixel.g) + 0.0722 * linear(pixel.b);
}

void forEachNear(IVec2 pixel, int reach, const auto& visit) {
    for (int y = pixel.y - reach; y <= pixel.y + reach; ++y)
        for (int x = pixel.x - reach; x <= pixel.x + reach; ++x) visit(x, y);
}

// The middles of the strokes in a picture of something over black. Its rims are dimmer than this.
std::vector<IVec2> inkOf(const Image& overBlack) {
    std::vector<IVec2> ink;
    for (int y = 4; y < overBlack.height - 4; ++y) {
        for (int x = 4; x < overBlack.width - 4; ++x) {
            const int level = levelOf(overBlack.at(x, y));
            if (level < 90) continue;
            int most = 0;
            forEachNear({x, y}, 2, [&](int i, int j) { most = std::max(most, levelOf(overBlack.at(i, j))); });
            if (level >= most * 9 / 10) ink.emplace_back(x, y);
        }
    }
    return ink;
}

// Of each stroke with the brightest of the ground beside it. A twentieth of them have less than this.
double contrastOf(const Image& picture, const Image& overBlack) {
    std::vector<double> ratios;
    for (const IVec2& pixel : inkOf(overBlack)) {
        double ground = -1;
        forEachNear(pixel, 3, [&](int x, int y) {
            if (levelOf(overBlack.at(x, y)) < 16) ground = std::max(ground, luminanceOf(picture.at(x, y)));
        });
        if (ground >= 0)
            ratios.push_back((luminanceOf(picture.at(pixel.x, pixel.y)) + 0.05) / (ground + 0.05));
    }
    EXPECT_GT(ratios.size(), 150u);
    std::ranges::sort(ratios);
    return ratios.at(ratios.size() / 20);
}

Vec2 tangentsOfInk(int eye, const State& state) {
    Vec3 sum;
    for (const IVec2& pixel : inkOf(readEye(eye)))
        sum += render::rayThrough({{}, state.eyes[eye].fov}, IVec2(kEyeSize), Vec2(pixel) + 0.5f);
    return Vec2(sum) / -sum.z;
}

class Legibility : public testing::Test {
protected:
    static constexpr const char* kCaption = "play voice.wav";
    static constexpr const char* kBrightestMap = "test_mp_spawns";  // Of the shared ones, from their starts.

    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        FL_SKIP_WITHOUT_GAME_LIBS();
        const Path game = outputFolder() / "valve";
        writeFile(game / "sound/captions.txt",
                  asBytes("ba 0 65 255\nvoice.wav !9 ba Deep blue words, and enough of them to reach from "
                          "one side of the view to the other."));
        writeFile(game / "sound/voice.wav",
                  asBytes({"RIFF(\0\0\0WAVEfmt "
                           "\20\0\0\0\1\0\1\0\x11+\0\0\x11+\0\0\1\0\10\0data\4\0\0\0\x80\x80\x80\x80",
                           48}));

        // A hall whose every face is sky.
        std::string map(
            asText(readFile(sourceFolder() / "tests/lambdavr/game/server/maps/movers.bsp", 1 << 24)));
        for (const char* texture : {"wall", "floor", "ceiling"}) {
            const size_t at = map.find(std::string(texture) + std::string(3, '\0'));
            if (at != std::string::npos) map.replace(at, 3, "sky");
        }
        writeFile(game / "maps/hall.bsp", asBytes(map));
    }

    static State look(const std::string& map, const std::string& settings, const std::string& commands,
                      std::vector<std::string> more = {}) {
        writeFile(outputFolder() / "settings.cfg",
                  asBytes("vr_hand_model 0\nvr_msaa 0\nsubtitles 1\nvr_wrist_hud 0\n" + settings));
        more.insert(more.end(), {"--map", map, "+sv_cheats", "1", "+wait; wait; wait; wait; " + commands});
        return stateAt(90, halfLifeArguments(std::move(more)), kEyeSize);
    }

    // At its wall, which is at 1536.
    static State lookInHall(char level, int x, const std::string& settings, const std::string& commands,
                            std::vector<std::string> more = {}) {
        for (const char* side : {"rt", "lf", "bk", "ft", "up", "dn"}) {
            writeFile(
                outputFolder() / fl::format("valve/gfx/env/desert{}.tga", side),
                asBytes(std::string("\0\0\2\0\0\0\0\0\0\0\0\0\2\0\2\0\30\0", 18) + std::string(12, level)));
        }
        return look("hall", settings, fl::format("setpos {} 600 37 0; {}", x, commands), std::move(more));
    }

    static void expectContrast(const std::string& settings, const std::string& commands,
                               const std::vector<std::string>& more = {}) {
        lookInHall(0, 1460, settings, commands, more);
        const Image black = readEye(0);
        const auto measure = [&](std::string_view name) {
            const Image picture = readEye(0);
            writePng(outputFolder() / fl::format("{}.png", name), picture);
            const double contrast = contrastOf(picture, black);
            std::cout << fl::format("over {}: {:.1f} to 1\n", name, contrast);
            EXPECT_GE(contrast, 4.5) << name;
        };
        measure("black");
        lookInHall('\xFF', 1460, settings, commands, more);
        EXPECT_EQ(levelOf(readEye(0).at(kEyeSize / 2, kEyeSize / 4)), 255);
        measure("white");
        look(kBrightestMap, settings, commands, more);
        measure(kBrightestMap);
    }
};

TEST_F(Legibility, OfTheHud) {
    expectContrast("", "give item_suit");
}

TEST_F(Legibility, OfTheWrist) {
    expectContrast("vr_wrist_hud 2", "");
}

TEST_F(Legibility, OfTheWheel) {
    expectContrast("", "give weapon_crowbar; give weapon_shotgun; give weapon_9mmAR",
                   {"--diag=diag_press=UP@30+99"});
}

TEST_F(Legibility, OfCaptions) {
    expectContrast("", kCaption);
}

TEST_F(Legibility, HealthLeavesTheHudWhileTheWristAloneIsToShowIt) {
    const auto inkBelowMiddle = [](int mode) {
        // The hands are far to the sides, out of the HUD's way.
        lookInHall(0, 1460, fl::format("vr_wrist_hud {}", mode), "give item_suit", {"--diag=diag_gap=2"});
        return std::ranges::count_if(inkOf(readEye(0)), [](IVec2 pixel) { return pixel.y > kEyeSize / 2; });
    };
    EXPECT_GT(inkBelowMiddle(1), 100);
    EXPECT_EQ(inkBelowMiddle(2), 0);
}

TEST_F(Legibility, AGunThatIsNearerCoversCaptions) {
    const auto picture = [](const std::string& commands) {
        lookInHall('\xFF', 1460, "", commands, {"--diag=diag_gap=0.1", "--diag=diag_hand_pitch=20"});
        return readEye(0);
    };
    const std::string gun = "give weapon_9mmAR; ";
    const Image bare = picture("");
    const Image captioned = picture(kCaption);
    const Image armed = picture(gun);
    const Image both = picture(gun + kCaption);
    int shared = 0;
    for (size_t index = 0; index < bare.pixels.size(); ++index) {
        if (armed.pixels[index] == bare.pixels[index] || captioned.pixels[index] == bare.pixels[index])
            continue;
        ++shared;
        ASSERT_EQ(both.pixels[index], armed.pixels[index]) << index;
    }
    EXPECT_GT(shared, 500);
    EXPECT_FALSE(both.pixels == armed.pixels);
}

TEST_F(Legibility, CaptionsComeInFrontOfAWallThatIsNearer) {
    for (const auto& [x, units] : {std::pair(1460, 40.0f), {1516, 17.4f}}) {
        const State state = lookInHall(0, x, "", kCaption);
        const float gap = glm::distance(state.eyes[0].pose.position, state.eyes[1].pose.position);
        const float distance = gap / (tangentsOfInk(0, state).x - tangentsOfInk(1, state).x);
        std::cout << fl::format("wall at {} units: captions at {:.1f}\n", 1536 - x, distance);
        EXPECT_NEAR(distance, units, units / 10);
    }
}

}  // namespace
}  // namespace fl::test
