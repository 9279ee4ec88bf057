// lambdavr under a real OpenXR runtime, with both validation layers on.
#include <csignal>

#include <gtest/gtest.h>

#include "monado.h"
#include "program.h"
#include "support/places.h"

namespace fl::test {
namespace {

// The mean difference in levels between an eye's image and one half of the compositor's window.
double differenceFromHalf(const Image& eye, const Image& window, int half) {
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

class Headset : public testing::Test {
protected:
    void SetUp() override {
        if (!std::filesystem::exists(monadoFolder())) GTEST_SKIP() << "needs Monado: run scripts/rigs/monado";
        FL_SKIP_WITHOUT_PRIVATE_NETWORK();
        monado.emplace();
    }

    void start(const std::vector<std::string>& arguments = {}) {
        std::vector<std::string> environment = monado->environment();
        environment.insert(
            environment.end(),
            {"LD_PRELOAD=" + (buildFolder() / "tests/lib/libxr_spy.so").string(),
             "ASAN_OPTIONS=verify_asan_link_order=0", "XR_SPY_ORDER=" + (outputFolder() / "order").string()});
        game.emplace(arguments, environment);
        expectOutput("session state: FOCUSED");
        expectOutput("[spy] 1 layers");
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

    void walkThroughDoor(const State& start) {
        const float beyond = farSideOfDoorAhead(start) + 16;
        RemoteState walking;
        walking.left.stick = {0, 0.8f};
        monado->send(walking);
        game->dumpUntil(
            [&](const State& now) { return glm::dot(now.origin - start.origin, start.forward()) > beyond; });
        monado->send({});
    }

    // Each half of the compositor's window shows its own eye, and is less like the other.
    void expectCompositorShowsBothEyes() {
        Image window;
        const auto shows = [&](int eye) {
            const double own = differenceFromHalf(readEye(eye), window, eye);
            return own < 4 && own < 0.7 * differenceFromHalf(readEye(1 - eye), window, eye);
        };
        EXPECT_TRUE(eventually([&] {
            game->dump();
            window = monado->capture();
            return shows(0) && shows(1);
        }));
        writePng(outputFolder() / "compositor.png", window);
    }

    std::optional<Monado> monado;
    std::optional<Lambdavr> game;
};

TEST_F(Headset, TheStickWalksThePlayerThroughTheDoorOfRange) {
    start();
    walkThroughDoor(game->dump());
    expectCompositorShowsBothEyes();

    const Outcome outcome = interrupt();
    EXPECT_TRUE(outcome.says("session state: STOPPING")) << outcome.output;
    EXPECT_FALSE(outcome.says("refused")) << outcome.output;
}

TEST_F(Headset, TheStickWalksThePlayerThroughADoorOfAHalfLifeMap) {
    FL_SKIP_WITHOUT_TEST_DATA();
    FL_SKIP_WITHOUT_GAME_LIBS();
    start(halfLifeArguments({"--map", "c0a2", "+setpos", "34", "100", "-27", "90"}));  // Past a post.
    walkThroughDoor(game->dump());
    expectCompositorShowsBothEyes();
    interrupt();
}

TEST_F(Headset, EachEyeFollowsItsOwnPoseAndFieldOfView) {
    start();
    const State before = game->dump();

    RemoteState moved{.eyesGiven = true};
    moved.head = {{0, std::sqrt(0.5f), 0, std::sqrt(0.5f)}, {0, 1.1f, 0}};  // Crouching, and turned left.
    moved.eyes[0] = {{-1.028f, 0.885f, 0.864f, -1.048f}, {.position = {-0.035f, 0, 0}}};
    moved.eyes[1] = {{-0.877f, 1.033f, 0.866f, -1.042f}, {.position = {0.035f, 0, 0}}};
    monado->send(moved);
    const State after = game->dumpUntil([](const State& now) { return now.eyes[1].fov.right > 1.03f; });

    EXPECT_NEAR(after.eyes[0].fov.down, -1.048f, 1e-5f);
    EXPECT_NEAR(glm::cross(before.forward(), after.forward()).z, 1, 1e-3f);
    EXPECT_NEAR(after.eyes[0].pose.position.z - after.origin.z, 1.1f * 40 - 36, 0.1f);
    EXPECT_NEAR(glm::dot(after.eyes[1].pose.position - after.eyes[0].pose.position, before.forward()),
                0.07f * 40, 0.01f);
    interrupt();
}

TEST_F(Headset, NoLayersGoInWhileTheRuntimeWantsNone) {
    start();
    order("hide");
    expectOutput("[spy] 0 layers under \"hide\"");
    order("show");
    expectOutput("[spy] 1 layers under \"show\"");
    interrupt();
}

TEST_F(Headset, AStoppedSessionResumes) {
    start();
    order("stop");
    expectOutput("session state: STOPPING");
    order("resume");
    expectOutput("[spy] 1 layers under \"resume\"");
    interrupt();
}

TEST_F(Headset, QuittingFromTheRuntimeExitsCleanly) {
    start();
    order("exit");
    EXPECT_TRUE(expectCleanExit().says("session state: EXITING"));
}

TEST_F(Headset, LosingTheSessionExitsCleanly) {
    start();
    order("lose-session");
    EXPECT_TRUE(expectCleanExit().says("session state: LOSS_PENDING"));
}

TEST_F(Headset, LosingTheInstanceExitsCleanly) {
    start();
    order("lose-instance");
    EXPECT_TRUE(expectCleanExit().says("the runtime is shutting down"));
}

TEST_F(Headset, ARuntimeThatCrashesDoesNotTakeUsWithIt) {
    start();
    monado->crash();
    EXPECT_TRUE(expectCleanExit().says("the runtime has gone"));
}

// The other tests count on it.
TEST_F(Headset, TheValidationLayerIsListening) {
    start();
    order("plant");
    expectOutput("VALID_ERROR");
}

}  // namespace
}  // namespace fl::test
