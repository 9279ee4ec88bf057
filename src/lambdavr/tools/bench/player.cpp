#include "lambdavr/tools/bench/player.h"

#include "core/base/text.h"
#include "lambdavr/frontend/diagnostics/synthetic_wearer.h"
#include "lambdavr/tools/bench/stopwatch.h"

namespace fl::bench {
namespace {

constexpr int kFramesPerSecond = 90;

}  // namespace

frontend::FrameInput Player::tickFor(const Move& move) const {
    frontend::FrameInput tick{.seconds = 1.0 / kFramesPerSecond,
                              .input = frontend::syntheticWearer({.yawDegrees = move.yawDegrees}),
                              .commands = move.commands};
    if (move.fires) tick.input.buttons.hold(input::Button::RightTrigger);
    if (wantsPhotograph_) tick.photograph = [] { return Image(512, 512); };
    return tick;
}

void Player::enter(std::string_view map) {
    constexpr int kOpeningSeconds = 10;
    playUnseen({fl::format("sv_cheats 1; map \"{}\"", map)});
    playUnseen({"god; noclip"});
    for (int frame = 0; frame < kOpeningSeconds * kFramesPerSecond; ++frame) playUnseen({});
    playUnseen({"give item_suit; give weapon_9mmhandgun"});  // Only now, as an opening may take them away.
    for (int frame = 0; frame < kFramesPerSecond; ++frame) playUnseen({});
}

Cost Player::play(const Move& move, Screen& screen) {
    const uint64_t objectsBefore = screen.device().objectsMade();
    const frontend::FrameInput tick = tickFor(move);
    frontend::FrameContent frame;
    clockid_t gameClock{};
    ::clock_getcpuclockid(game_.gameProcessId(), &gameClock);
    const double gameBefore = millisecondsOn(gameClock);
    const double sessionBefore = millisecondsOn(CLOCK_THREAD_CPUTIME_ID);
    const double waitMs = millisecondsOf([&] {
        frame = game_.step(tick);
        screen.renderer().prepare(*frame.scene);
    });
    const double sessionMs = millisecondsOn(CLOCK_THREAD_CPUTIME_ID) - sessionBefore;
    wantsPhotograph_ = frame.wantsPhotograph;
    Cost cost = screen.draw(*frame.scene, eyesOf(frame.rig.toMap(tick.input.head)));
    cost.gameMs = sessionMs + millisecondsOn(gameClock) - gameBefore;  // By now the game is asleep.
    cost.gameWaitMs = waitMs;
    cost.objectsMade = screen.device().objectsMade() - objectsBefore;
    return cost;
}

void Player::playUnseen(const Move& move) {
    wantsPhotograph_ = game_.step(tickFor(move)).wantsPhotograph;
}

link::Report Player::report() {
    frontend::FrameInput tick = tickFor({});
    tick.wantsReport = true;
    return *game_.step(tick).report;
}

}  // namespace fl::bench
