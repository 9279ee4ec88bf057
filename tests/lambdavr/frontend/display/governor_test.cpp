// The governor in simulated time, with a GPU whose times come two frames late and a runtime like SteamVR.
#include "lambdavr/frontend/display/governor.h"

#include <algorithm>
#include <deque>
#include <functional>
#include <random>

#include <gtest/gtest.h>

#include "core/base/log.h"

namespace fl::frontend {
namespace {

constexpr double kPeriodMilliseconds = 1000.0 / 120;
const Quality kBest{false, 1, 2, 120};

QualityChoices framesChoices(Foveation foveation = Foveation::ShadingRate) {
    return choicesFor({.samples = 2, .foveation = foveation}, {7, true, true, 120});
}

// What the best quality takes at that many seconds, as a share of 1/120 s.
using Load = std::function<double(double)>;

struct Simulation {
    // None of these is what the governor expects.
    double fixedShare = 0.12;
    double insetShare = 0.47;
    double oneSampleShare = 0.8;
    bool changesRate = true;

    Governor governor{framesChoices(), ""};
    double now = 0;
    int frames = 0;  // These two leave out the first two seconds.
    int missed = 0;
    double load = 0;              // The last frame's.
    std::vector<double> changes;  // When the quality changed.

    double displayHz = 120;
    double halvedUntil = 0;
    std::deque<Governor::Measure> inFlight;
    std::mt19937 random{1};

    void runUntil(double seconds, const Load& scene) {
        while (now < seconds) {
            const double period = (now < halvedUntil ? 2 : 1) / displayHz;
            const Quality before = governor.quality();
            if (inFlight.size() == 2) {
                inFlight.front().periodSeconds = period;
                governor.add(inFlight.front());
                inFlight.pop_front();
            }
            const Quality quality = governor.quality();
            if (quality != before) changes.push_back(now);
            if (changesRate && !changes.empty() && now > changes.back() + 0.8) displayHz = quality.refreshHz;

            const double pixels = (quality.inset ? insetShare : 1) * quality.scale * quality.scale *
                                  (quality.samples == 1 ? oneSampleShare : 1);
            const double milliseconds = scene(now) * kPeriodMilliseconds *
                                        (fixedShare + (1 - fixedShare) * pixels) *
                                        std::normal_distribution(1.0, 0.015)(random);
            inFlight.push_back({quality, milliseconds});
            load = milliseconds / 1000 * displayHz;
            if (load > 1) halvedUntil = now + 10;
            frames += now > 2 ? 1 : 0;
            missed += now > 2 && load > 1 ? 1 : 0;
            now += period;
        }
    }

    void expectHeld(std::string_view name) const {
        logInfo("{}: {} of {} frames missed, {} changes", name, missed, frames, changes.size());
        EXPECT_LT(missed, frames / 1000);
    }

    long changesAfter(double seconds) const {
        return std::ranges::count_if(changes, [=](double time) { return time > seconds; });
    }
};

Load steady(double load) {
    return [load](double) { return load; };
}

TEST(Governor, MissesNothingAsTheGpuHeatsAndReturnsWhenItCools) {
    for (const double cold : {0.75, 1.5}) {
        Simulation run;
        run.runUntil(600, [=](double now) { return cold * (1 + 0.4 * std::min(now / 300, 1.0)); });
        EXPECT_EQ(run.missed, 0);
        run.runUntil(700, steady(0.7));
        run.expectHeld("heat");
        EXPECT_EQ(run.governor.quality(), kBest);
    }
}

TEST(Governor, HoldsThroughFightsThatDoubleTheTimeAndReturnsAfterwards) {
    for (const double calm : {0.75, 1.2}) {
        for (const double onsetSeconds : {0.001, 0.1, 0.5}) {
            Simulation run;
            run.runUntil(30, steady(calm));
            const Quality usual = run.governor.quality();
            run.runUntil(600, [=](double now) {
                const double into = std::fmod(now, 60) - 40;
                return calm * (1 + std::clamp(into / onsetSeconds, 0.0, 1.0));
            });
            run.runUntil(720, steady(calm));
            run.expectHeld(fl::format("fights from {}, starting in {} s", calm, onsetSeconds));
            EXPECT_EQ(run.governor.quality(), usual);
        }
    }
}

TEST(Governor, HoldsAGpuThatIsThreeTimesTooSlowNearItsBudget) {
    Simulation run;
    run.runUntil(300, steady(3));
    EXPECT_TRUE(run.load > 0.7 && run.load < 0.92) << run.load;
    EXPECT_EQ(run.governor.quality().refreshHz, 120);
    run.runUntil(400, steady(0.7));
    run.expectHeld("three times too slow");
    EXPECT_EQ(run.governor.quality(), kBest);
}

TEST(Governor, SettlesUnderAnySteadyLoad) {
    for (int percent = 50; percent < 600; percent += 7) {
        Simulation run;
        run.runUntil(200, steady(percent / 100.0));
        EXPECT_LE(run.changesAfter(40), 1) << percent;
        EXPECT_EQ(run.missed, 0) << percent;
    }
}

TEST(Governor, StopsFollowingALoadThatComesAndGoes) {
    Simulation run;
    run.runUntil(600, [](double now) { return std::fmod(now, 10) < 2 ? 0.95 : 0.6; });
    EXPECT_EQ(run.changesAfter(60), 0);
}

TEST(Governor, IgnoresSingleSlowFrames) {
    Simulation run;
    run.runUntil(60, [frame = 0](double) mutable { return ++frame % 500 == 0 ? 3 : 0.8; });
    EXPECT_TRUE(run.changes.empty());
}

TEST(Governor, GivesUpTheInsetThenSizeThenSamplesThenTheRate) {
    Simulation run{.fixedShare = 0, .oneSampleShare = 0.6};
    run.runUntil(10, steady(1.5));
    EXPECT_EQ(run.governor.quality(), (Quality{true, 1, 2, 120}));
    run.runUntil(20, steady(4));
    EXPECT_TRUE(run.governor.quality().scale < 1 && run.governor.quality().samples == 2);
    run.runUntil(30, steady(8));
    EXPECT_TRUE(run.governor.quality().samples == 1 && run.governor.quality().refreshHz == 120);
    run.runUntil(40, steady(9.5));
    EXPECT_EQ(run.governor.quality().refreshHz, 90);
    run.runUntil(200, steady(0.7));
    EXPECT_EQ(run.governor.quality(), kBest);
}

TEST(Governor, UndoesAnInsetThatDoesNotHelp) {
    Simulation run{.insetShare = 1.05};
    run.runUntil(60, steady(1.1));
    EXPECT_TRUE(!run.governor.quality().inset && run.governor.quality().scale < 1);
    EXPECT_EQ(run.missed, 0);
}

TEST(Governor, KeepsThePictureIfOnlyTheRateHelps) {
    Simulation run{.fixedShare = 1};
    run.runUntil(60, steady(1.0));
    EXPECT_EQ(run.governor.quality(), (Quality{false, 1, 2, 90}));
}

TEST(Governor, UndoesARateThatTheRuntimeIgnores) {
    Simulation run{.fixedShare = 1, .changesRate = false};
    run.runUntil(30, steady(0.95));
    EXPECT_EQ(run.governor.quality(), kBest);
}

TEST(Governor, LeavesARateThatTheWearerChose) {
    Simulation run{.fixedShare = 1, .changesRate = false, .displayHz = 108};
    run.runUntil(3, steady(1.2));
    EXPECT_EQ(run.governor.quality().refreshHz, 120);
}

TEST(Governor, StartsWhereItSettled) {
    Simulation run;
    run.runUntil(60, steady(2));
    const std::optional<std::string> memory = run.governor.takeMemory();
    ASSERT_TRUE(memory);
    EXPECT_FALSE(run.governor.takeMemory());
    EXPECT_EQ(Governor(framesChoices(), *memory).quality(), run.governor.quality());
    for (const char* damaged : {"nonsense", "-4 nan", "0 1e999 -7"})
        EXPECT_EQ(Governor(framesChoices(), damaged).quality(), kBest);
    EXPECT_EQ(Governor(framesChoices(), "9 0 99 0 9 0 9 0").quality().refreshHz, 72);
}

TEST(QualityChoices, KeepTheMeaningOfStoredSettings) {
    console::Cvars cvars;
    defineDisplaySettings(cvars);
    cvars.set("vr_msaa", 1);
    cvars.set("vr_foveation", 0.0f);
    const QualityChoices choices = choicesFor(displaySettingsIn(cvars), {7, true, true, 0});
    EXPECT_EQ(choices.samples, (std::vector{4, 2, 1}));
    EXPECT_EQ(choices.insets, std::vector{false});
    EXPECT_EQ(choices.refreshHz, std::vector{0});
    EXPECT_EQ(framesChoices(Foveation::Inset).insets, std::vector{true});
}

}  // namespace
}  // namespace fl::frontend
