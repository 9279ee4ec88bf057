#include "lambdavr/game/together/prediction.h"

#include "core/base/error.h"

namespace fl::together {
namespace {

// Both ends reckon alike, but the host's word is rounded, and on a train they round differently.
bool agree(protocol::MoveState foretold, const protocol::MoveState& actual) {
    constexpr float kUnits = 1 / 16.0f;
    constexpr float kUnitsPerSecond = 1;
    if (glm::distance(foretold.origin, actual.origin) < kUnits) foretold.origin = actual.origin;
    if (glm::distance(foretold.velocity, actual.velocity) < kUnitsPerSecond)
        foretold.velocity = actual.velocity;
    return foretold == actual;
}

}  // namespace

void Prediction::add(protocol::NumberedCommand command, const protocol::MoveState& outcome) {
    commands_.push_back(std::move(command));
    outcomes_.push_back(outcome);
}

void Prediction::confirmUpTo(uint32_t number) {
    const uint32_t count = number - lastConfirmed_;
    if (count > commands_.size()) fail("it has run a command that was not sent");
    if (count == 0) return;
    lastConfirmed_ = number;
    confirmed_ = outcomes_[count - 1];
    commands_.erase(commands_.begin(), commands_.begin() + count);
    outcomes_.erase(outcomes_.begin(), outcomes_.begin() + count);
}

// Each command runs again with doors, lifts and trains where they were the first time.
void Prediction::reconcile(server::Replica& replica, const Timeline& timeline, int64_t viewMs) {
    const protocol::MoveState& actual = timeline.newest().move;
    confirmUpTo(timeline.newest().lastCommand);
    if ((confirmed_ && agree(*confirmed_, actual)) || !replica.canAdopt(actual)) return;

    const auto movePushersBefore = [&](size_t place) {
        replica.movePushers(timeline.pushersAt(place < commands_.size() ? commands_[place].viewMs : viewMs));
    };
    movePushersBefore(0);
    replica.adopt(actual);
    confirmed_ = actual;
    for (size_t place = 0; place < commands_.size(); ++place) {
        replica.run(commands_[place], server::Replica::Run::Again);
        movePushersBefore(place + 1);
        outcomes_[place] = replica.moveState();
    }
    replica.takeTurnDegrees();  // The view has made those turns already.
}

}  // namespace fl::together
