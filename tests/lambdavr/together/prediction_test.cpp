// What a guest feels of a bad line.
#include <algorithm>
#include <cmath>

#include "core/base/text.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "party.h"

namespace fl::test {
namespace {

using input::Button;

constexpr float kTwoCentimetres = 0.02f * scene::kUnitsPerMetre;

// The most by which a point's move in one frame has differed from its move in the frame before.
class Jumps {
public:
    void follow(Vec3 point) {
        if (++count_ > 2) largest = std::max(largest, glm::length(point - last_ - move_));
        move_ = point - std::exchange(last_, point);
    }

    float largest = 0;

private:
    Vec3 last_;
    Vec3 move_;
    int count_ = 0;
};

class OnABadLine : public Party {
protected:
    void start(const std::string& map) {
        startCoop(map);
        guest = &join("Alyx", kBadLine);
        guest->command("god; notarget");
        play(2);
    }

    void standAt(Vec3 feet, float yawDegrees = 0) {
        guest->command(fl::format("setpos {} {} {} {}", feet.x, feet.y, feet.z + 37, yawDegrees));
        ASSERT_TRUE(
            play(2, [&] { return glm::distance(Vec2(guest->report().playerOrigin), Vec2(feet)) < 20; }));
    }

    void fidget() { guest->input = frontend::restlessWearer(clockSeconds); }

    Vec3 originAtHost() { return host().report().players.at(1).origin; }
    Vec2& stick() { return guest->input.hands[input::Left].stick; }

    // The brush under the guest, as the guest draws it.
    const scene::BrushInstance& carrier() {
        const std::vector<scene::BrushInstance>& brushes = guest->frame().scene->brushes;
        const Vec3 feet = guest->report().playerOrigin - Vec3(0, 0, 36);
        const auto found = std::ranges::find_if(brushes, [&](const scene::BrushInstance& brush) {
            const Vec3 local = brush.pose.inverse() * feet;
            return carrier_ != 0 ? brush.model->submodel == carrier_
                                 : brush.model->bounds.grownBy(8).overlaps({local, local});
        });
        if (found == brushes.end()) throw std::runtime_error("the guest stands on no brush");
        carrier_ = found->model->submodel;
        return *found;
    }

    // Returns how far the view went.
    float expectSteadyRide(Vec3 feet, double seconds, bool walks) {
        carrier_ = 0;
        standAt(feet);
        play(0.1);
        const Vec3 start = guest->head().position;
        Jumps aboard;
        for (const double end = clockSeconds + seconds; clockSeconds < end;) {
            fidget();
            stick() = {0, walks ? 0.6f * static_cast<float>(std::cos(6 * (end - clockSeconds))) : 0};
            frame();
            aboard.follow(carrier().pose.inverse() * guest->head().position);
        }
        stick() = {};
        EXPECT_LT(aboard.largest, kTwoCentimetres);
        return glm::distance(guest->head().position, start);
    }

    void expectNoCorrectionsOnStillGround(double seconds) {
        const link::Report::Prediction before = guest->report().prediction;
        float walked = 0;
        for (int step = 0; step < seconds / frameSeconds; ++step) {
            fidget();
            const int second = static_cast<int>(step * frameSeconds);
            stick() = second % 5 == 4 ? Vec2(0) : Vec2(std::sin(second * 2.1), std::cos(second * 2.1));
            guest->input.buttons = {};
            if (step % 300 < 5) guest->input.buttons.hold(Button::A);
            if (step % 700 > 620) guest->input.head.position.y -= 0.7f;
            const Vec3 from = guest->report().playerOrigin;
            frame();
            walked += glm::distance(from, guest->report().playerOrigin);
        }
        const link::Report::Prediction after = guest->report().prediction;
        EXPECT_GT(walked, 50 * seconds);
        EXPECT_LE(after.corrected - before.corrected, (after.frames - before.frames) / 100);

        stick() = {};
        play(1.5);
        EXPECT_LT(glm::distance(guest->report().playerOrigin, originAtHost()), 0.07f);
    }

    Machine* guest = nullptr;

private:
    int carrier_ = 0;
};

TEST_F(OnABadLine, WalkingJumpingAndDuckingInRangeNeedNoCorrection) {
    useRange();
    start("yard");
    expectNoCorrectionsOnStillGround(10);
}

class HalfLifeOnABadLine : public OnABadLine {
    void SetUp() override { useHalfLife(); }
};

TEST_F(HalfLifeOnABadLine, WalkingJumpingAndDuckingNeedNoCorrection) {
    start("c0a2");
    play(10);
    expectNoCorrectionsOnStillGround(30);
}

TEST_F(HalfLifeOnABadLine, TheViewDoesNotJumpOnLiftsAndTrains) {
    start("movers");
    for (const bool walks : {false, true}) {
        host().order({link::Order::Kind::NewGame, "movers"});
        play(2);
        EXPECT_GT(expectSteadyRide({-576, 512, 16}, 1.4, walks), 100) << "a lift";
        EXPECT_GT(expectSteadyRide({-192, -896, 24}, 3, walks), 100) << "a train that climbs";
        EXPECT_GT(expectSteadyRide({290, -896, 24}, 5, walks), 300) << "a tram round a bend";
        EXPECT_GT(expectSteadyRide({-160, -512, 16}, 4, walks), 30) << "a turntable";
        EXPECT_GT(expectSteadyRide({-540, 160, 136}, 3, walks), 50) << "a lift that turns";
    }
}

}  // namespace
}  // namespace fl::test
