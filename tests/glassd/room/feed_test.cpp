#include "glassd/room/feed.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "stand_ins.h"

namespace fl::room {
namespace {

using test::turned;

TEST(Calibration, ReadsAFileAsEditorsSaveIt) {
    const Calibration read = parseCalibration(
        "\xEF\xBB\xBF"
        "0.6\t0.51  -1.1 0.49\r\n20 0\r\n");
    EXPECT_EQ(read.scale, Vec2(0.6f, -1.1f));
    EXPECT_EQ(read.offset, Vec2(0.51f, 0.49f));
    EXPECT_NEAR(read.latencySeconds, 0.02, 1e-9);
    EXPECT_EQ(read.eye, 0);
    EXPECT_EQ(parseCalibration("0.6 0.5 -1 0.5 900").latencySeconds, Calibration{}.latencySeconds);
    EXPECT_EQ(parseCalibration("# a b c d ms eye\r0.6 0.5 -1 0.5 // By eye.\n14 0 on Monday").eye, 0);
    EXPECT_EQ(parseCalibration("0.6 0.5 -1 0.5 14 take 0").eye, 1);
    for (const char* wrong : {"0.6 0.5 -1 0.5", "0,6 0,5 -1 0,5 14", "9 0.5 -1 0.5 14", "0.6 nan -1 0.5 14",
                              "0.6 1e38 -1 0.5 14", "0.6 0.5 -1 1e308 14", "0.6 0.5 -1 0.5 14 left"}) {
        EXPECT_THROW(parseCalibration(wrong), Error) << wrong;
    }
}

TEST(Picture, IsTheMeanOfTheMiddleRowsOfEachBlock) {
    constexpr size_t kRowBytes = 8 * 3 + 5;
    std::vector<uint8_t> bytes(kRowBytes * 4, 255);
    for (size_t x = 0; x < 8; ++x) {
        for (const size_t y : {1, 2}) {
            for (size_t channel = 0; channel < 3; ++channel) {
                bytes[y * kRowBytes + x * 3 + channel] = static_cast<uint8_t>(x * 10 + y * 2 + channel * 50);
            }
        }
    }
    Image picture;
    reduce({bytes.data(), 8, 4, kRowBytes}, picture);
    EXPECT_EQ(picture.pixels, (std::vector<Rgba8>{{18, 68, 118, 255}, {58, 108, 158, 255}}));
}

// A wearer, a camera at 90 Hz and the owner's loop, in simulated time.
class FeedInTime : public testing::Test, Surroundings {
protected:
    static constexpr int kWidth = 240;
    static constexpr int kHeight = 144;

    class FakeCamera : public Camera {
    public:
        explicit FakeCamera(FeedInTime& world) : world_(world), next_(world.now + 0.03) {}
        int descriptor() const override { return 3; }
        std::string method() const override { return "mmap x2"; }
        void take(const std::function<void(const CameraFrame&)>& use) override {
            if (world_.unplugged) fail("unplugged");
            if (world_.silent || world_.now < next_) return;
            next_ += 1.0 / 90;
            use({world_.frame.data(), kWidth, kHeight, size_t{kWidth} * 3});
        }

    private:
        FeedInTime& world_;
        double next_;
    };

    std::optional<Pose> locateEye(int) override {
        ++posesAsked;
        Pose eye =
            turned(yawPerSecond * static_cast<float>(now) + 0.2f * std::sin(static_cast<float>(now) * 3));
        eye.position.x += 0.003f * std::sin(static_cast<float>(now) * 2);
        return eye;
    }

    std::optional<std::vector<Mask>> locateMasks() override { return masks; }

    void paint(IVec2 first, IVec2 end, uint8_t level) {
        for (int y = first.y; y < end.y; ++y)
            std::fill_n(&frame[(y * kWidth + first.x) * 3], (end.x - first.x) * 3, level);
    }

    // Wakes when the feed asks for it, and with the display if glass shows.
    void pass(double seconds) {
        for (const double end = now + seconds; now < end;) {
            const double wake = showing || feed.descriptor() >= 0 ? now + 1.0 / 90 : end;
            now = std::clamp(feed.deadline(now), now + 1e-3, std::max(std::min(wake, end), now + 1e-3));
            if (const Sighting* sighting = feed.service(now)) {
                sightings.push_back(now);
                last = *sighting;
            }
        }
    }

    void show(bool shown) {
        showing = shown;
        feed.noteDashboardChange(now);
        feed.setAttention(shown ? Attention::Showing : Attention::Hidden, now);
        sightings.clear();
    }

    double now = 0;
    bool showing = false;
    bool unplugged = false;
    bool silent = false;
    float yawPerSecond = 0;
    int posesAsked = 0;
    std::vector<uint8_t> frame = std::vector<uint8_t>(size_t{kWidth} * kHeight * 3, 100);
    std::optional<std::vector<Mask>> masks = test::windowMask();
    std::vector<double> sightings;
    Sighting last;
    Feed feed{{.openCamera = [this] { return std::make_unique<FakeCamera>(*this); }}, *this};
};

TEST_F(FeedInTime, WhileHiddenItTakesAShotEveryFiveSecondsAndPosesOnlyThen) {
    pass(59);
    EXPECT_EQ(sightings.size(), 12u);
    EXPECT_EQ(feed.state(), "standby");
    EXPECT_LT(posesAsked, 12 * 6);
    EXPECT_EQ(last.weight, 0.6f);
}

TEST_F(FeedInTime, TwoShotsFollowTheDashboardsClosing) {
    show(true);
    pass(0.9);
    show(false);
    pass(4);
    ASSERT_EQ(sightings.size(), 2u);
    EXPECT_NEAR(sightings[0], 0.9 + 0.6, 0.07);
    EXPECT_NEAR(sightings[1], 0.9 + 2, 0.07);
}

TEST_F(FeedInTime, NothingIsUsedWhilePanelsFadeOrCannotBePlaced) {
    show(true);
    pass(1);
    EXPECT_GT(sightings.at(0), kDashboardFadeSeconds + Calibration{}.latencySeconds);
    EXPECT_EQ(last.picture.at(30, 18), Rgba8{});
    EXPECT_EQ(last.picture.at(3, 3), (Rgba8{100, 100, 100, 255}));

    masks.reset();
    feed.notePanelChange();
    sightings.clear();
    pass(3);
    EXPECT_TRUE(sightings.empty());
    EXPECT_GT(feed.counts().skipped, 0u);
}

TEST_F(FeedInTime, AMinuteOfReadingCostsTheCameraServiceUnderATenthOfACore) {
    show(true);
    for (int second = 0; second < 60; ++second) {
        paint({100, 60}, {140, 84},
              static_cast<uint8_t>(second * 97));  // The page scrolls, inside the window.
        pass(1);
    }
    const double share =
        (0.06 * static_cast<double>(feed.counts().shots) + 0.19 * feed.counts().streamSeconds) / 60;
    std::cout << "modelled cost: " << share * 100 << " % of a core\n";
    EXPECT_LT(share, 0.10);
}

TEST_F(FeedInTime, AChangeInAStillRoomShowsWithinASecondAndBringsBackTheStream) {
    show(true);
    for (int trial = 0; trial < 8; ++trial) {
        pass(3 + trial * 0.1);
        const double changed = now;
        paint({0, 0}, {16, 16}, trial % 2 == 0 ? 160 : 100);
        sightings.clear();
        while (sightings.empty()) pass(0.01);
        EXPECT_LT(sightings[0] - changed, 1);
        pass(0.2);
        EXPECT_EQ(feed.state(), "live mmap x2");
    }
}

TEST_F(FeedInTime, ATurningHeadStreamsAtTheRateAskedForWithThePoseOfEachFramesMoment) {
    yawPerSecond = 60;
    show(true);
    pass(1);
    sightings.clear();
    pass(2);
    EXPECT_NEAR(static_cast<double>(sightings.size()), 120, 2);

    const float yaw =
        60 * static_cast<float>(sightings.back() - 0.014) + 0.2f * std::sin(static_cast<float>(now) * 3);
    EXPECT_LT(glm::distance(last.eye.orientation * Vec3(0, 0, 1), turned(yaw).orientation * Vec3(0, 0, 1)),
              1e-3f);
}

TEST_F(FeedInTime, BlackFramesAreSkipped) {
    paint({0, 0}, {kWidth, kHeight}, 0);
    pass(6);
    EXPECT_TRUE(sightings.empty());
    EXPECT_EQ(feed.counts().skipped, 2u);
}

TEST_F(FeedInTime, ACameraThatIsUnpluggedOrSilentIsLetGoAndTriedAgain) {
    show(true);
    for (bool* fault : {&unplugged, &silent}) {
        *fault = true;
        pass(4);
        EXPECT_TRUE(feed.state().starts_with("failed: ")) << feed.state();
        EXPECT_EQ(feed.descriptor(), -1);

        *fault = false;
        sightings.clear();
        pass(6);
        EXPECT_FALSE(sightings.empty());
        EXPECT_FALSE(feed.state().starts_with("failed"));
    }
}

}  // namespace
}  // namespace fl::room
