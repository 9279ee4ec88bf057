#include "lambdavr/game/together/playout.h"

namespace fl::together {

// What a delay has left in the queue drains slowly, and so covers the next delay of that size.
void Playout::release(double seconds, const std::function<void(const protocol::NumberedCommand&)>& run) {
    constexpr double kDoubleSpeedMs = 200;
    double waitingMs = 0;
    for (const protocol::NumberedCommand& command : queue) waitingMs += command.ms;
    const double backlog = waitingMs / kDoubleSpeedMs;

    realMs_.pass(seconds);
    dueMs_ += seconds * 1000 * (1 + (backlog + backlog * backlog) / 2);
    for (; !queue.empty() && dueMs_ > 0 && realMs_.hasAny(); queue.pop_front()) {
        dueMs_ -= queue.front().ms;
        realMs_.spend(queue.front().ms);
        run(queue.front());
    }
    dueMs_ = std::min(dueMs_, 0.0);
}

}  // namespace fl::together
