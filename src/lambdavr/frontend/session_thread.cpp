#include "lambdavr/frontend/session_thread.h"

#include <utility>

#include "core/base/crash_report.h"

namespace fl::frontend {
namespace {

// Poses and sticks are the newer tick's; no time, press or request of the older is lost.
FrameInput merged(const FrameInput& older, FrameInput newer) {
    newer.seconds += older.seconds;
    newer.input.buttons.hold(older.input.buttons);
    if (!older.commands.empty()) newer.commands = older.commands + "\n" + newer.commands;
    newer.typed.insert(0, older.typed);
    newer.wantsReport |= older.wantsReport;
    if (!newer.photograph) newer.photograph = older.photograph;
    return newer;
}

}  // namespace

SessionThread::SessionThread(std::function<Step()> start)
    : thread_([this, start = std::move(start)](const std::stop_token& stop) { run(stop, start); }) {}

FrameContent SessionThread::exchange(const FrameInput& tick) {
    const std::scoped_lock lock(mutex_);
    if (failure_) std::rethrow_exception(failure_);
    waiting_ = waiting_ ? merged(*waiting_, tick) : tick;
    ticked_.notify_one();
    FrameContent frame = newest_;
    newest_.pulses.clear();
    return frame;
}

void SessionThread::finishWith(const FrameInput& tick) {
    {
        const std::scoped_lock lock(mutex_);
        waiting_ = tick;
    }
    thread_.request_stop();
    thread_.join();
}

void SessionThread::run(const std::stop_token& stop, const std::function<Step()>& start) {
    reserveStackForCrashes();
    try {
        const Step step = start();
        while (const std::optional<FrameInput> tick = waitForTick(stop)) {
            FrameContent frame = step(*tick);
            const std::scoped_lock lock(mutex_);
            frame.pulses.insert(frame.pulses.begin(), newest_.pulses.begin(), newest_.pulses.end());
            std::swap(newest_, frame);  // The old frame is freed outside the lock.
        }
    } catch (...) {
        const std::scoped_lock lock(mutex_);
        failure_ = std::current_exception();
    }
}

std::optional<FrameInput> SessionThread::waitForTick(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    ticked_.wait(lock, stop, [this] { return waiting_.has_value(); });
    return std::exchange(waiting_, std::nullopt);
}

}  // namespace fl::frontend
