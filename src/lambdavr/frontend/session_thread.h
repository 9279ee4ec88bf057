// Runs the session beside the display, so that a load or a slow frame of the game never holds up the view.
#pragma once

#include <condition_variable>
#include <exception>
#include <functional>
#include <mutex>
#include <thread>

#include "lambdavr/frontend/frames/frame_content.h"

namespace fl::frontend {

class SessionThread {
public:
    // `start` makes the game. That, every step and the game's destruction happen on the new thread.
    explicit SessionThread(std::function<Step()> start);

    // Hands over a tick and returns the newest finished frame, without waiting. Ticks that the game is too
    // busy for merge into one. Rethrows what the game has thrown.
    FrameContent exchange(const FrameInput& tick);

    // Returns once the game has taken this last tick, or failed, and is gone.
    void finishWith(const FrameInput& tick);

private:
    void run(const std::stop_token& stop, const std::function<Step()>& start);
    std::optional<FrameInput> waitForTick(const std::stop_token& stop);

    std::mutex mutex_;
    std::condition_variable_any ticked_;
    std::optional<FrameInput> waiting_;
    FrameContent newest_;
    std::exception_ptr failure_;
    std::jthread thread_;  // Last, so that it is joined before the rest goes.
};

}  // namespace fl::frontend
