// The OpenXR session: frames, poses, and the ways in which it ends.
#include "headset.h"

#include <chrono>
#include <thread>

namespace fl::test {
namespace {

void walkThroughDoor(const Monado& monado, Lambdavr& game) {
    const State start = game.dump();
    const float beyond = farSideOfDoorAhead(start) + 16;
    RemoteState walking;
    walking.left.stick = {0, 0.8f};
    monado.send(walking);
    game.dumpUntil(
        [&](const State& now) { return glm::dot(now.origin - start.origin, start.forward()) > beyond; });
    monado.send({});
}

// Each half of the compositor's window shows its own eye, and is less like the other.
void expectCompositorShowsBothEyes(const Monado& monado, Lambdavr& game) {
    Image window;
    const auto shows = [&](int eye) {
        const double own = differenceFromHalf(readEye(eye), eye, window);
        return own < 4 && own < 0.7 * differenceFromHalf(readEye(1 - eye), eye, window);
    };
    EXPECT_TRUE(eventually([&] {
        game.dump();
        window = monado.capture();
        return shows(0) && shows(1);
    }));
    writePng(outputFolder() / "compositor.png", window);
}

TEST_F(Headset, TheStickWalksThePlayerThroughTheDoorOfRange) {
    start();
    walkThroughDoor(*monado, *game);
    expectCompositorShowsBothEyes(*monado, *game);

    const Outcome outcome = interrupt();
    EXPECT_TRUE(outcome.says("session state: STOPPING")) << outcome.output;
    EXPECT_FALSE(outcome.says("refused")) << outcome.output;
}

TEST_F(Headset, TheStickWalksThePlayerThroughADoorOfAHalfLifeMap) {
    FL_SKIP_WITHOUT_TEST_DATA();
    FL_SKIP_WITHOUT_GAME_LIBS();
    start(halfLifeArguments({"--map", "c0a2", "+setpos", "34", "100", "-27", "90"}));  // Past a post.
    walkThroughDoor(*monado, *game);
    expectCompositorShowsBothEyes(*monado, *game);
    interrupt();
}

TEST_F(Headset, AWindowMirrorsTheViewAndAFrozenDesktopHoldsNothingUp) {
    Desktop desktop(1280, 720, 78);
    start({"--map", "range", "+vr_mirror", "1", "+vr_hand_model", "0"}, {desktop.variable()});
    Image window;
    EXPECT_TRUE(eventually([&] {
        const render::Eye eye{{}, game->dump().eyes[0].fov};
        const Image seen = readEye(0);
        const IVec2 ahead = render::pixelOf(eye, {seen.width, seen.height}, {0, 0, -1});
        window = desktop.capture();
        const Rgba8 worn = seen.at(ahead.x, ahead.y);
        const Rgba8 mirrored = window.at(640, 360);
        return worn.r > 60 && std::abs(worn.r - mirrored.r) < 30 && std::abs(worn.b - mirrored.b) < 30;
    }));
    writePng(outputFolder() / "mirror.png", window);

    desktop.signal(SIGSTOP);
    const uint64_t frozenAt = game->dump().frame;
    game->dumpUntil([&](const State& now) { return now.frame > frozenAt + 20; });
    desktop.signal(SIGCONT);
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
    const State after = game->dumpUntil([&](const State& now) {
        return now.eyes[1].fov.right > 1.03f && now.origin.z < before.origin.z - 10;
    });

    EXPECT_NEAR(after.eyes[0].fov.down, -1.048f, 1e-5f);
    EXPECT_NEAR(glm::cross(before.forward(), after.forward()).z, 1, 1e-3f);
    EXPECT_NEAR(after.eyes[0].pose.position.z - after.origin.z, 1.1f * 40 - 18,
                0.1f);  // The hull has ducked.
    EXPECT_NEAR(glm::dot(after.eyes[1].pose.position - after.eyes[0].pose.position, before.forward()),
                0.07f * 40, 0.01f);
    interrupt();
}

TEST_F(Headset, RecentringInTheRuntimeRecentresTheGame) {
    writeFile(outputFolder() / "settings.cfg", asBytes("vr_seated 1"));
    start();
    const auto eyesAreAt = [](float units) {
        return [units](const State& now) {
            return std::abs(now.eyes[0].pose.position.z - now.origin.z + 36 - units) < 1;
        };
    };
    game->dumpUntil(eyesAreAt(64 + (1.6f - 1.2f) * 40));
    order("recentre");
    game->dumpUntil(eyesAreAt(64));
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

TEST_F(Headset, LosingFocusPausesTheGameAndHidesTheHands) {
    start();
    order("unfocus");
    expectOutput("[spy] 1 layers under \"unfocus\"");
    double time = -1;
    game->dumpUntil([&](const State& now) { return std::exchange(time, now.time) == now.time; });
    const Image before = readEye(0);

    // The spy only pretends, so Monado still tracks them.
    RemoteState raised;
    raised.left.placement.position = {0, 1.6f, -0.3f};
    monado->send(raised);
    EXPECT_EQ(game->dumpUntil([](const State& now) { return now.leftGrip && now.leftGrip->y > 1.5f; }).time,
              time);
    EXPECT_TRUE(readEye(0).pixels == before.pixels);

    order("focus");
    game->dumpUntil([&](const State& now) { return now.time > time; });
    EXPECT_TRUE(interrupt().says("[openxr] refresh rate: "));
}

TEST_F(Headset, LosingTrackingPausesTheGame) {
    start();
    const auto began = std::chrono::steady_clock::now();
    const double before = game->dump().time;
    order("lose-tracking");
    expectOutput("[spy] 0 layers under \"lose-tracking\"");
    std::this_thread::sleep_for(std::chrono::seconds(3));  // No frame is drawn, so none can be dumped.
    order("track");
    const double played = game->dump().time - before;
    EXPECT_LT(played + 2, std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count());
    interrupt();
}

TEST_F(Headset, AStoppedSessionGetsNoHapticsAndResumes) {
    start({"--map", "range", "+alias buzz \"vr_recentre; wait; buzz\"; buzz"});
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

TEST_F(Headset, LosingTheSessionSavesAndExitsCleanly) {
    start();
    const State before = game->dump();
    order("lose-session");
    EXPECT_TRUE(expectCleanExit().says("session state: LOSS_PENDING"));
    EXPECT_LT(glm::distance(stateAt(1, {"+load", "rescue"}).origin, before.origin), 2);
}

TEST_F(Headset, LosingTheInstanceExitsCleanly) {
    start();
    order("lose-instance");
    EXPECT_TRUE(expectCleanExit().says("the runtime is shutting down"));
}

TEST_F(Headset, ARuntimeThatIsKilledLeavesASavedGame) {
    start({"--map", "yard"});
    game->dump();
    monado->crash();
    EXPECT_TRUE(expectCleanExit().says("the runtime has gone"));
    EXPECT_EQ(stateAt(1, {"+load", "rescue"}).map, "yard");
}

// The other tests count on it.
TEST_F(Headset, TheValidationLayerIsListening) {
    start();
    order("plant");
    expectOutput("VALID_ERROR");
}

}  // namespace
}  // namespace fl::test
