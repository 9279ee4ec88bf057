#include "glassd/room/feed.h"

#include <algorithm>

#include <gtest/gtest.h>

#include "core/base/error.h"
#include "glassd/room/picture.h"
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

    struct Faults {
        bool unplugged = false;
        bool silent = false;
    };

    class FakeCamera : public Camera {
    public:
        FakeCamera(FeedInTime& world, const Faults& faults)
            : world_(world), faults_(faults), opened_(world.now), next_(opened_ + 0.03) {}
        int descriptor() const override { return 3; }
        std::string method() const override { return "mmap x2"; }
        std::optional<double> take(double seconds, Image* picture) override {
            if (faults_.unplugged) fail("unplugged");
            if (faults_.silent || seconds < next_) return std::nullopt;
            next_ += world_.asleep ? 1 : 1.0 / 90;
            if (picture == nullptr) return seconds;
            reduce({world_.frame.data(), kWidth, kHeight, size_t{kWidth} * 3}, *picture);
            if (world_.asleep || seconds - opened_ < world_.blackSeconds)
                std::ranges::fill(picture->pixels, Rgba8{0, 0, 0, 255});
            return seconds;
        }

    private:
        FeedInTime& world_;
        const Faults& faults_;
        double opened_;
        double next_;
    };

    FeedInTime() { paint({0, kHeight / 2}, {kWidth, kHeight}, 60); }

    Route routeWith(const char* name, const Faults& faults) {
        return {name, [this, &faults] { return std::make_unique<FakeCamera>(*this, faults); }};
    }

    bool headsetAsleep() override { return asleep && saysAsleep; }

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
            const double wake = showing || feed.descriptor() >= 0 ? now + 1.0 / 90 : now + 0.046;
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
    Faults image;
    Faults device;
    bool asleep = false;
    bool saysAsleep = true;
    double blackSeconds = 0;
    float yawPerSecond = 0;
    int posesAsked = 0;
    std::vector<uint8_t> frame = std::vector<uint8_t>(size_t{kWidth} * kHeight * 3, 100);
    std::optional<std::vector<Mask>> masks = test::windowMask();
    std::vector<double> sightings;
    Sighting last;
    Feed feed{{.routes = {routeWith("image", image), routeWith("v4l2", device)}}, Survey(2.2f), *this};
};

TEST_F(FeedInTime, WhileHiddenItTakesAShotEveryFiveSecondsAndPosesOnlyThen) {
    pass(59);
    EXPECT_EQ(sightings.size(), 12u);
    EXPECT_EQ(feed.state(), "standby");
    EXPECT_LT(posesAsked, 12 * 6);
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
        paint({0, 0}, {kWidth, kHeight / 2}, trial % 2 == 0 ? 160 : 100);
        paint({0, kHeight / 2}, {kWidth, kHeight}, trial % 2 == 0 ? 98 : 60);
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
    EXPECT_NEAR(static_cast<double>(sightings.size()), 20, 1);

    const float yaw = 60 * static_cast<float>(sightings.back() - 0.014) +
                      0.2f * std::sin(static_cast<float>(sightings.back()) * 3);
    EXPECT_LT(glm::distance(last.eye.orientation * Vec3(0, 0, 1), turned(yaw).orientation * Vec3(0, 0, 1)),
              1e-3f);
}

TEST_F(FeedInTime, APanelIsCutOutAlsoWhereItHasJustBeen) {
    show(true);
    pass(0.6);
    masks->front().origin.x += 1;
    sightings.clear();
    while (sightings.empty()) pass(0.01);
    EXPECT_EQ(last.picture.at(30, 18), Rgba8{});
    EXPECT_EQ(last.picture.at(52, 18), Rgba8{});
    pass(0.3);
    EXPECT_EQ(last.picture.at(30, 18).a, 255);
}

TEST_F(FeedInTime, AShotWaitsOutBlackFramesButNotForEver) {
    blackSeconds = 0.1;
    pass(12);
    EXPECT_EQ(sightings.size(), 3u);

    blackSeconds = 100;
    const double attached = feed.counts().attachedSeconds;
    pass(10);
    EXPECT_EQ(sightings.size(), 3u);
    EXPECT_LT(feed.counts().attachedSeconds - attached, 1.5);
    EXPECT_EQ(feed.state(), "standby");
}

TEST_F(FeedInTime, ASleepingHeadsetIsNoFailureAndTheRoomIsSeenAsItWakes) {
    show(true);
    for (const bool said : {true, false}) {
        saysAsleep = said;
        for (int trial = 0; trial < 5; ++trial) {
            asleep = true;
            pass(10 + trial * 0.3);
            EXPECT_EQ(feed.state() == "asleep", said);
            EXPECT_FALSE(feed.state().starts_with("failed"));
            asleep = false;
            sightings.clear();
            pass(said ? 0.1 : 1.7);
            EXPECT_FALSE(sightings.empty()) << said << trial;
        }
    }
}

TEST_F(FeedInTime, LosingOneRouteMovesToTheOtherAndTheBetterIsReturnedTo) {
    yawPerSecond = 20;
    show(true);
    const auto sourceAfter = [&](double seconds) {
        pass(seconds);
        sightings.clear();
        pass(0.3);
        return sightings.empty() ? feed.state() : feed.source();
    };
    EXPECT_EQ(sourceAfter(1), "image");
    for (const auto fault : {&Faults::unplugged, &Faults::silent}) {
        image.*fault = true;
        EXPECT_EQ(sourceAfter(2.1), "v4l2");
        image.*fault = false;
        device.*fault = true;
        EXPECT_EQ(sourceAfter(3), "image");

        image.*fault = true;
        EXPECT_TRUE(sourceAfter(5).starts_with("failed: ")) << feed.state();
        EXPECT_EQ(feed.source(), "none");
        device.*fault = false;
        EXPECT_EQ(sourceAfter(5), "v4l2");
        image.*fault = false;
        EXPECT_EQ(sourceAfter(15), "image");
    }
}

}  // namespace
}  // namespace fl::room
