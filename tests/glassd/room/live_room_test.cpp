// From the camera to the window's glass, in simulated time, over photographs with noise and drifting
// exposure.
#include <gtest/gtest.h>

#include "core/base/log.h"
#include "glassd/room/feed.h"
#include "glassd/room/map.h"
#include "graphics/glass/live_glass.h"
#include "graphics/glass/renderer.h"
#include "photographed_room.h"
#include "stand_ins.h"
#include "support/places.h"

namespace fl::room {
namespace {

constexpr Rgba8 kMagenta{255, 0, 255, 255};

// Draws Steam's window over a map.
class Window {
public:
    Window() {
        glass::LiveGlass live({.scale = 0.125f});
        live.apply({.surfaces = {{.size = {1920, 1080}, .shapes = {{{}, {1920, 1080}, 81}}}}}, {});
        picture_ = live.picture(live.surfaces().front(), 0);
    }

    Image over(const Map& map) const {
        const VkExtent2D size = glass::extentOf(picture_.layout.bufferSize());
        const gpu::Texture texture(device,
                                   {glass::kOutputFormat, size,
                                    VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT});
        glass::Canvas canvas(texture.view(), size);
        const glass::Room room(renderer_, map.view(), kMapWidth, map.sphere());
        const Mask edges = test::windowMask().front();
        const glass::Viewpoint viewpoint{{edges.origin, edges.right / 1920.0f, edges.down / 1080.0f},
                                         {Vec3(0, 1.1f, 0)}};
        gpu::runNow(device, [&](VkCommandBuffer commands) {
            gpu::transition(commands, texture, gpu::Use::None, gpu::Use::ColourTarget);
            renderer_.draw(commands, room, std::array{glass::Job{picture_, viewpoint, canvas}});
        });
        return gpu::download(device, texture, size, gpu::Use::ColourTarget);
    }

    gpu::Device device;

private:
    glass::Renderer renderer_{device};
    glass::Picture picture_;
};

// The dashboard starts hidden, and the room has been seen once.
class LiveRoom : public testing::TestWithParam<std::pair<const char*, float>>, Surroundings {
protected:
    class FakeCamera : public Camera {
    public:
        explicit FakeCamera(LiveRoom& world) : world_(world), first_(world.now + 0.03) {}
        std::string method() const override { return "image"; }
        std::optional<double> take(double seconds, Image* picture) override {
            if (seconds < first_ || picture == nullptr) return std::nullopt;
            *picture = world_.viewAt(seconds - Calibration().latencySeconds);
            return seconds;
        }

    private:
        LiveRoom& world_;
        double first_;
    };

    void SetUp() override {
        FL_SKIP_WITHOUT_TEST_DATA();
        scene.emplace(GetParam().first, GetParam().second).noiseLevels = 3;
        lookAround(map, *scene);
        pass(1);
    }

    Pose eyeAt(double seconds) const {
        const auto wave = [&](double speed) { return sway * static_cast<float>(std::sin(seconds * speed)); };
        Pose eye = test::turned(8 * wave(1.9), 3 * wave(1.3));
        eye.position += Vec3(0.04f * wave(1.1), 0.01f * wave(2.3), 0.02f * wave(0.7));
        return eye;
    }

    Vec3 lightAt(double seconds) const {
        return light * static_cast<float>(1 + 0.1 * std::sin(seconds * 0.8));
    }

    Image viewAt(double seconds) {
        scene->light = lightAt(seconds);
        scene->overlays = strangers;
        if (open) scene->overlays.push_back({test::windowMask().front(), kMagenta});
        return scene->view(eyeAt(seconds), pictureSize);
    }

    std::optional<Pose> locateEye(int) override { return eyeAt(now); }
    bool headsetAsleep() override { return false; }
    std::optional<std::vector<Mask>> locateMasks() override {
        if (!open) return std::vector<Mask>();
        return {{{{-0.7f, 1.515f, -1.43f}, {1.4f, 0, 0}, {0, -1, 0}}}};  // With the usual margin and zone.
    }

    void show(bool shown) {
        open = shown;
        feed.noteDashboardChange(now);
        feed.setAttention(shown ? Attention::Showing : Attention::Hidden, now);
    }

    void see(Map& into, const Sighting& sighting) const {
        gpu::runNow(window.device, [&](VkCommandBuffer commands) { into.integrate(commands, sighting); });
    }

    // The glass takes its tone from more of the room than one view holds.
    void lookAround(Map& into, test::PhotographedRoom& room) const {
        for (const Pose& eye :
             {test::turned(-50), test::turned(50), test::turned(0, -40), test::turned(0, 40)})
            see(into, {.picture = room.view(eye, pictureSize / 2), .eye = eye});
    }

    void pass(double seconds) {
        for (const double end = now + seconds; now < end; now += 1.0 / 72) {
            if (const Sighting* sighting = feed.service(now)) see(map, *sighting);
        }
    }

    // From the glass over a map that has just seen the bare room, without noise.
    int levelsOff(const std::string& what) {
        test::PhotographedRoom bare(GetParam().first, GetParam().second);
        bare.light = lightAt(now);
        Map truth(window.device, 2.2f);
        lookAround(truth, bare);
        see(truth, {.picture = bare.view(test::turned(0), pictureSize), .eye = test::turned(0)});
        const Image glass = window.over(map);
        const test::LevelsApart apart = test::levelsApart(glass, window.over(truth));
        logInfo("{} {}, {}: {:.1f} levels off, at most {}", GetParam().first, GetParam().second, what,
                apart.mean, apart.most);
        return apart.most;
    }

    IVec2 pictureSize{320, 180};
    double now = 0;
    float sway = 0;
    bool open = false;
    Vec3 light{1};
    std::vector<test::FlatOverlay> strangers;
    std::optional<test::PhotographedRoom> scene;
    Window window;
    Map map{window.device, 2.2f};
    Feed feed{
        {.routes = {{"image", [this] { return std::make_unique<FakeCamera>(*this); }}}}, Survey(2.2f), *this};
};

TEST_P(LiveRoom, TheHiddenRoomTakesAChangeOfLightWithinTwoSeconds) {
    show(true);
    pass(2);
    const std::pair<const char*, Vec3> changes[] = {{"a tenth", Vec3(0.1f)},
                                                    {"warm", {0.9f, 0.5f, 0.2f}},
                                                    {"blue", {0.1f, 0.25f, 0.8f}},
                                                    {"full", Vec3(1)}};
    for (const auto& [name, next] : changes) {
        light = next;
        pass(2);
        EXPECT_LE(levelsOff(name), 10);
        sway = 1 - sway;
    }
}

TEST_P(LiveRoom, AStrangersOverlayLeavesNoTrace) {
    const test::FlatOverlay overlays[] = {
        {{{-0.3f, 1.3f, -1.2f}, {0.5f, 0, 0}, {0, -0.3f, 0}}, {0, 200, 60, 255}},
        {{{0, 1.25f, -1}, {0.7f, 0, 0}, {0, -0.45f, 0}}, {24, 28, 36, 255}},
        {{{-0.45f, 1.15f, -1.2f}, {0.15f, 0, 0}, {0, -0.1f, 0}}, {250, 250, 250, 255}}};
    for (const test::FlatOverlay& overlay : overlays) {
        // It goes only once the window hides where it was, so that the place is never seen again.
        strangers = {overlay};
        pass(11);
        show(true);
        pass(1);
        strangers.clear();
        pass(5);
        // The small white one can hide a dark thing on a white wall, and is then taken for its removal.
        EXPECT_LE(levelsOff("stranger"), overlay.colour.r == 250 ? 10 : 6);
        show(false);
    }
}

TEST_P(LiveRoom, AFlatFrameLeavesNoTrace) {
    scene->flat = {8, 12, 48};
    pass(6);
    show(true);
    pass(1);
    scene->flat.reset();
    pass(5);
    EXPECT_LE(levelsOff("flat"), 6);
}

TEST_P(LiveRoom, AnOverlayThatWasThereFromTheStartGoesWithTheFirstLookBehindIt) {
    Survey survey(2.2f);
    Map fresh(window.device, 2.2f);
    lookAround(fresh, *scene);
    const auto look = [&] {
        Sighting sighting{.picture = viewAt(now), .eye = eyeAt(now), .seconds = now};
        survey.judge(sighting);
        see(fresh, sighting);
        return window.over(fresh);
    };
    strangers = {{{{-0.3f, 1.3f, -1.2f}, {0.5f, 0, 0}, {0, -0.3f, 0}}, kMagenta}};
    EXPECT_GT(test::levelsApart(look(), window.over(map)).most, 20);
    strangers.clear();
    now = 2 * kPi / 0.8;  // The exposure is as it was for the first shot.
    EXPECT_LE(test::levelsApart(look(), window.over(map)).most, 3);
}

INSTANTIATE_TEST_SUITE_P(Photographs, LiveRoom,
                         testing::Values(std::pair("lobby", 0.0f), std::pair("apartment", 0.0f),
                                         std::pair("workshop", 0.0f), std::pair("night", 0.0f)));

// The thresholds were not chosen on these.
INSTANTIATE_TEST_SUITE_P(FullOtherWalls, LiveRoom,
                         testing::Values(std::pair("lobby", 120.0f), std::pair("apartment", 120.0f),
                                         std::pair("workshop", 120.0f), std::pair("night", 120.0f),
                                         std::pair("lobby", 240.0f), std::pair("apartment", 240.0f),
                                         std::pair("workshop", 240.0f), std::pair("night", 240.0f)));

}  // namespace
}  // namespace fl::room
