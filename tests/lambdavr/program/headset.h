// lambdavr under a real OpenXR runtime, with both validation layers on and xr_spy between the two.
#pragma once

#include <csignal>

#include <gtest/gtest.h>

#include "core/base/text.h"
#include "monado.h"
#include "program.h"
#include "support/places.h"
#include "support/steamvr/steam.h"

namespace fl::test {

// The mean difference in levels between an eye's image and one half of the compositor's window.
inline double differenceFromHalf(const Image& eye, int half, const Image& window) {
    const int width = window.width / 2;
    double sum = 0;
    for (int y = 0; y < eye.height; ++y) {
        for (int x = 0; x < eye.width; ++x) {
            const Rgba8 ours = eye.at(x, y);
            const Rgba8 shown = window.at(half * width + (2 * x + 1) * width / (2 * eye.width),
                                          (2 * y + 1) * window.height / (2 * eye.height));
            sum += std::abs(ours.r - shown.r) + std::abs(ours.g - shown.g) + std::abs(ours.b - shown.b);
        }
    }
    return sum / (3.0 * eye.width * eye.height);
}

// SteamVR's double, with a vrcmd that prints what it is asked.
struct SteamWithVrcmd : Steam {
    SteamWithVrcmd() : Steam(outputFolder() / "steamvr") {
        for (const char* processor : {"linux64", "linuxarm64"}) {
            const Path vrcmd = outputFolder() / "steamvr/bin" / processor / "vrcmd";
            writeFile(vrcmd, asBytes("#!/bin/sh\necho \"[vrcmd$SteamAppId] $*\"\n"));
            permissions(vrcmd, std::filesystem::perms::owner_all);
        }
    }

    // As Steam starts a title.
    std::vector<std::string> launchEnvironment() const {
        std::vector<std::string> variables = environment(false);
        variables.emplace_back("SteamAppId=70");
        return variables;
    }
};

class Headset : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(monadoFolder())) GTEST_SKIP() << "needs Monado: run scripts/rigs/monado";
        FL_SKIP_WITHOUT_PRIVATE_NETWORK();
        monado.emplace();
    }

    // Unless the arguments switch it on, the governor is off: on a software GPU it would give up all that it
    // can.
    void launch(std::vector<std::string> arguments, const std::vector<std::string>& more = {}) {
        arguments.insert(arguments.begin(), {"+vr_governor", "0"});
        std::vector<std::string> environment = monado->environment();
        environment.insert(environment.end(), more.begin(), more.end());
        game.emplace(arguments, environment);
    }

    void start(const std::vector<std::string>& arguments = {"--map", "range"},
               const std::vector<std::string>& environment = {}) {
        launch(arguments, environment);
        expectOutput("session state: FOCUSED");
        expectOutput("[spy] eyes with depth");
    }

    static void order(std::string_view word) { writeFile(outputFolder() / "order", asBytes(word)); }

    void expectOutput(std::string_view text) {
        ASSERT_TRUE(game->waitForOutput(text)) << text << " in:\n" << game->output();
    }

    Outcome expectCleanExit() {
        Outcome outcome = game->wait();
        EXPECT_EQ(outcome.exitCode, 0) << outcome.output;
        EXPECT_FALSE(outcome.says("VALID_ERROR") || outcome.says("VALID_WARNING")) << outcome.output;
        return outcome;
    }

    Outcome interrupt() {
        game->signal(SIGINT);
        return expectCleanExit();
    }

    std::optional<Monado> monado;
    std::optional<Lambdavr> game;
};

}  // namespace fl::test
