// One session after another, as the player changes game, joins or leaves.
#pragma once

#include "lambdavr/frontend/diagnostics/console_input.h"
#include "lambdavr/frontend/multiplayer.h"
#include "lambdavr/frontend/session.h"

namespace fl::frontend {

class Sessions {
public:
    // `prepare` is given each scene before it is returned.
    Sessions(goldsrc::FileSystem files, const Options& options,
             std::function<void(const scene::Scene&)> prepare = {});

    // Unattended, a game with others in it runs in real time and takes commands from standard input: this
    // then sleeps until its next frame is due.
    FrameContent step(const FrameInput& input);

private:
    using Clock = std::chrono::steady_clock;

    bool isConnected() { return multiplayer_.hosting() != nullptr || multiplayer_.guest() != nullptr; }
    FrameContent stepOnce(FrameInput input);
    double takeRealSeconds();

    std::function<void(const scene::Scene&)> prepare_;
    bool attended_;
    Clock::duration period_;
    Clock::time_point lastFrame_ = Clock::now();
    ConsoleInput consoleInput_;
    Multiplayer multiplayer_;
    std::optional<Session> session_;
};

}  // namespace fl::frontend
