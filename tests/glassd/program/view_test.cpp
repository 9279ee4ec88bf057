// glassd with the headset's view as a shared image.
#include "supervised.h"

namespace fl::test {
namespace {

class View : public Supervised {
protected:
    View() { steam.world()->gpu = FakeGpu::Works; }

    // Bands of the colour, and Steam's window in magenta where the left eye sees it.
    void showRoom(Vec3 colour) const {
        Image view(320, 180);
        for (int index = 0; index < 320 * 180; ++index) {
            const Vec2 slope =
                ((Vec2(index % 320, index / 320) + 0.5f) / Vec2(320, 180) - 0.5f) / Vec2(0.5617f, 1);
            const glm::u8vec3 band(colour * (index / 320 / 30 % 2 == 0 ? 1 : 0.8f));
            const bool panel =
                std::abs(slope.x * 1.43f - 0.03f) < 0.49f && std::abs(slope.y * 1.43f) < 0.275f;
            view.pixels[index] = panel ? Rgba8{255, 0, 255} : Rgba8{band.r, band.g, band.b};
        }
        steam.showView(view);
    }

    std::vector<std::string> bothSources() const {
        return {"--feed", folder / "video", "--feed-source", "auto"};
    }

    // Also expects that none of the panel is in it.
    void awaitGlass(const std::function<bool(Rgba8)>& wanted) const {
        EXPECT_TRUE(eventually([&] {
            const Image texture = steam.pixels(prefix + "main");
            for (const Rgba8 texel : texture.pixels) EXPECT_LT(std::min(texel.r, texel.b) - texel.g, 8);
            return HasFailure() || wanted(texture.at(120, 67));
        }));
    }
};

TEST_F(View, TheGlassFollowsTheLightAndTheSourceIsReported) {
    steam.world()->viewEye = 0;
    showRoom({60, 200, 60});
    send(window());
    std::vector<std::string> arguments = bothSources();
    arguments.insert(arguments.end(),
                     {"--margin", "0.02", "--zone", "0,0,0"});  // Too little for the wrong eye.
    start(arguments);
    settled();
    awaitGlass([](Rgba8 texel) { return texel.g > texel.r + 20; });
    awaitOut([](const Json& status) { return status["feed_source"] == "image"; });
    showRoom({200, 100, 60});
    awaitGlass([](Rgba8 texel) { return texel.r > texel.g + 15; });
    EXPECT_TRUE(eventually([&] { return steam.world()->viewsHeld == 0; }));  // Between shots.

    steam.world()->asleep = true;
    awaitOut([](const Json& status) { return status["feed"] == "asleep"; });
    steam.world()->refusesView = true;
    steam.world()->asleep = false;
    const std::string failure = awaitOut(
        [](const Json& status) { return status["feed"].get<std::string>().starts_with("failed"); })["feed"];
    EXPECT_NE(failure.find("will not share the headset's view (VROverlayError_Other); cannot open"),
              std::string::npos)
        << failure;

    steam.world()->refusesView = false;
    steam.world()->headSways = true;
    awaitOut([](const Json& status) { return status["feed"] == "live image"; });
    stop();  // While it holds the view.
}

TEST_F(View, AnOverlayWithGlassBehindItIsKeptOutOfTheRoom) {
    steam.world()->viewEye = 0;
    steam.world()->dashboard = false;
    steam.showPanel("main", {0, 1.6f, -1.43f}, {0.98f, 0.55f}, {98, 55});
    showRoom({60, 200, 60});
    std::vector<std::string> arguments = bothSources();
    arguments.insert(arguments.end(), {"--behind", "main", "--scale", "0.25", "--mono", "--zone", "0,0,0"});
    start(arguments);
    awaitOut([](const Json& status) { return status["frames"] > 0; });
    awaitGlass([](Rgba8 texel) { return texel.g > texel.r + 20; });
    stop();
}

TEST_F(View, TheDoctorNamesTheSourceTheEyeAndADisplayThatIsOff) {
    const auto doctor = [&](std::vector<std::string> arguments) {
        arguments.emplace_back("--doctor");
        return run(command(arguments), environment());
    };
    showRoom({60, 200, 60});
    steam.world()->viewEye = 0;
    steam.world()->systemVersion = 22;
    const Outcome well = doctor(bothSources());
    EXPECT_TRUE(well.says("ok    camera: source image, 320 by 180")) << well.output;
    EXPECT_TRUE(well.says("left eye")) << well.output;
    EXPECT_TRUE(doctor({"--feed", folder / "video"}).says("no source works; not v4l2: cannot open"));

    steam.showView(Image(320, 180));
    EXPECT_TRUE(doctor(bothSources()).says("turn passthrough on"));
    steam.world()->asleep = true;
    const Outcome asleep = doctor(bothSources());
    EXPECT_TRUE(asleep.says("FAIL  camera: the headset's display is off")) << asleep.output;
    EXPECT_FALSE(asleep.says("passthrough"));
}

}  // namespace
}  // namespace fl::test
