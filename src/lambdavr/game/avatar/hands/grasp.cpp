#include "lambdavr/game/avatar/hands/grasp.h"

#include <algorithm>
#include <utility>

namespace fl::hands {
namespace {

using server::Reachable;

constexpr float kReachUnits = 24;
constexpr float kKeepUnits = 40;
constexpr float kLongestReloadSeconds = 5;

}  // namespace

void Grasp::begin(size_t side, const std::vector<Reachable>& found, bool onTrain) {
    side_ = side;
    offered_.clear();
    for (const Reachable& one : found) offered_.push_back(one.entity);
    holds_ = !found.empty() && found[0].kind != Reachable::Kind::Unknown;
    pressSecondsLeft_ = !found.empty() || onTrain ? kLongestReloadSeconds : 0;
}

void Grasp::keepOnly(const std::vector<Reachable>& found) {
    const auto isLost = [&](const server::EntityHandle& entity) {
        return std::ranges::count(found, entity, &Reachable::entity) == 0;
    };
    if (!isLost(offered_[0])) {
        std::erase_if(offered_, isLost);
        return;
    }
    holds_ = false;
    pressSecondsLeft_ = 0;
}

bool Grasp::steer(const Reach& reach, const server::Arms& arms, const server::UseRules& rules,
                  float seconds) {
    const auto around = [&](size_t side, float radius) {
        return reach.hands[side] ? arms.reachable(reach.head, *reach.hands[side], radius, rules)
                                 : std::vector<Reachable>();
    };
    pressSecondsLeft_ -= seconds;
    holds_ = holds_ && reach.wishes[side_];

    // The offer outlasts the button by a frame, in which the game switches off what it had switched on.
    if (!down_ && pressSecondsLeft_ <= 0) offered_.clear();
    if (!offered_.empty()) keepOnly(around(side_, kKeepUnits));

    for (size_t side = 0; side < 2; ++side) {
        const std::vector<Reachable> found = around(side, kReachUnits);
        fixtures_[side] =
            !found.empty() && found[0].kind == Reachable::Kind::Fixture ? found[0].entity.index : 0;
        isNearUsable_[side] = !found.empty() && found[0].kind != Reachable::Kind::Unknown;
        const bool squeezed = !std::exchange(wishes_[side], reach.wishes[side]) && reach.wishes[side];
        if (squeezed && (!holds_ || !found.empty())) begin(side, found, arms.standsOnTrain());
    }

    // The game drops a press that comes while it reloads, so the press is repeated.
    down_ = pressSecondsLeft_ > 0 ? !down_ : holds_;
    return down_;
}

std::optional<size_t> Grasp::follow(bool searched, bool drivesTrain) {
    const bool tookOrLeftTrain = std::exchange(drivesTrain_, drivesTrain) != drivesTrain;
    if (pressSecondsLeft_ <= 0 || !(tookOrLeftTrain || (down_ && searched))) return std::nullopt;
    pressSecondsLeft_ = 0;
    holds_ = holds_ && !tookOrLeftTrain;
    return tookOrLeftTrain || !offered_.empty() ? std::optional(side_) : std::nullopt;
}

void Grasp::drop(const std::array<bool, 2>& wishes) {
    *this = {};
    wishes_ = wishes;
}

}  // namespace fl::hands
