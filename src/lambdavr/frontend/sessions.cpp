#include "lambdavr/frontend/sessions.h"

#include <thread>

#include "core/base/error.h"
#include "lambdavr/frontend/diagnostics/signals.h"

namespace fl::frontend {
namespace {

using namespace std::chrono_literals;

constexpr auto kServerPeriod = 1'000'000'000ns / 60;
constexpr auto kHeadlessPeriod = 1'000'000'000ns / 90;

}  // namespace

Sessions::Sessions(goldsrc::FileSystem files, const Options& options,
                   std::function<void(const scene::Scene&)> prepare)
    : prepare_(std::move(prepare)),
      attended_(options.attended),
      period_(options.serves ? kServerPeriod : kHeadlessPeriod),
      session_(std::in_place, std::move(files), options, multiplayer_) {}

FrameContent Sessions::step(const FrameInput& input) {
    if (input.isLast) {
        session_->rescue();
        return {};
    }
    FrameContent content = stepOnce(input);
    // Off screen, frames count from the first of the level. The display has a turn now and then, to end the
    // run.
    const Clock::time_point end = Clock::now() + 1s;
    while (!attended_ && multiplayer_.guest() != nullptr && !content.scene && !content.quit &&
           !stopSignalled() && Clock::now() < end)
        content =
            stepOnce({.seconds = input.seconds, .input = input.input, .wantsReport = input.wantsReport});
    return content;
}

FrameContent Sessions::stepOnce(FrameInput input) {
    const double realSeconds = takeRealSeconds();
    if (isConnected() && !attended_) {
        input.seconds = realSeconds;
        input.commands += '\n' + consoleInput_.takeLines();
    } else if (session_->isShared() && input.seconds <= 0) {
        input.seconds = realSeconds;
        input.away = true;
    }

    FrameContent content = session_->step(input);
    try {
        if (content.scene && prepare_) prepare_(*content.scene);
    } catch (const Error&) {
        session_->rescue();  // The thread ends here, and will take no last input.
        throw;
    }
    if (std::optional<Session::NextGame> next = session_->takeNextGame())
        session_.emplace(std::move(next->files), std::move(next->options), multiplayer_);
    return content;
}

// A frame that is on time counts as exactly one period, however late the sleep ends.
double Sessions::takeRealSeconds() {
    Clock::time_point due = Clock::now();
    if (isConnected() && !attended_) {
        due = std::max(due, lastFrame_ + period_);
        std::this_thread::sleep_until(due);
    }
    return std::chrono::duration<double>(due - std::exchange(lastFrame_, due)).count();
}

}  // namespace fl::frontend
