#include "lambdavr/game/together/timeline.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/game/protocol/placements.h"

namespace fl::together {
namespace {

using abi::EntityState;

constexpr size_t kMostMoments = 200;

std::optional<size_t> placeOf(const wire::Moment& moment, int index) {
    const auto found = std::ranges::lower_bound(moment.entities, index, {}, &EntityState::index);
    if (found == moment.entities.end() || found->index != index) return std::nullopt;
    return found - moment.entities.begin();
}

world::Placement placementOf(const EntityState& state) {
    return {state.origin, state.angles};
}

Pose between(const Pose& from, const Pose& to, float share) {
    return {glm::slerp(from.orientation, to.orientation, share), glm::mix(from.position, to.position, share)};
}

}  // namespace

void Timeline::add(wire::Moment moment) {
    if (!isEmpty() && moment.timeMs < newest().timeMs) fail("its time runs backwards");
    if (!isEmpty() && moment.timeMs == newest().timeMs) moments_.pop_back();
    moments_.push_back(std::move(moment));
    if (moments_.size() > kMostMoments) moments_.pop_front();
}

void Timeline::forgetBefore(int64_t ms) {
    while (moments_.size() > 2 && moments_[1].timeMs <= ms) moments_.pop_front();
}

Timeline::Between Timeline::around(int64_t ms) const {
    const auto next = std::ranges::upper_bound(moments_, ms, {}, &wire::Moment::timeMs);
    if (next == moments_.begin() || moments_.size() == 1) return {moments_.front(), moments_.front(), 0};
    const wire::Moment& base = next[-1];
    const wire::Moment& other = next != moments_.end() ? *next : next[-2];
    return {base, other,
            static_cast<float>(ms - base.timeMs) / static_cast<float>(other.timeMs - base.timeMs)};
}

EntityState Timeline::stateAt(const Between& time, size_t place) {
    constexpr float kLeapUnits = 128;
    constexpr float kFastestUnitsPerMs = 2;
    const auto& [base, other, share] = time;
    EntityState state = base.entities[place];
    const std::optional<size_t> otherPlace = placeOf(other, state.index);
    if (!otherPlace || state.type != EntityState::kNormal) return state;

    const EntityState& then = other.entities[*otherPlace];
    const float leap =
        std::max(kLeapUnits, kFastestUnitsPerMs * static_cast<float>(other.timeMs - base.timeMs));
    if ((then.origin == state.origin && then.angles == state.angles) ||
        other.traits[*otherPlace].serial != base.traits[place].serial ||
        ((share > 0 ? then : state).effects & abi::effect::kNoInterpolation) != 0 ||
        glm::distance(then.origin, state.origin) > leap)
        return state;

    // The client spreads a monster's strides by itself. Until the next, it only rides.
    if (state.moveType == abi::MoveType::Step && then.animationTime != state.animationTime) {
        const std::optional<size_t> ground = placeOf(base, base.traits[place].ground);
        if (ground && base.entities[*ground].moveType == abi::MoveType::Push)
            state.origin = protocol::carried(state.origin, placementOf(base.entities[*ground]),
                                             placementOf(stateAt(time, *ground)));
        return state;
    }
    const world::Placement placement = protocol::between(placementOf(state), placementOf(then), share);
    state.origin = placement.origin;
    state.angles = placement.angles;
    return state;
}

void Timeline::entitiesAt(int64_t ms, std::vector<EntityState>& states,
                          std::vector<protocol::Traits>& traits) const {
    const Between time = around(ms);
    traits = time.base.traits;
    states.clear();
    for (size_t place = 0; place < traits.size(); ++place) states.push_back(stateAt(time, place));
}

std::vector<EntityState> Timeline::pushersAt(int64_t ms) const {
    const Between time = around(ms);
    std::vector<EntityState> states;
    for (size_t place = 0; place < time.base.entities.size(); ++place)
        if (time.base.entities[place].moveType == abi::MoveType::Push) states.push_back(stateAt(time, place));
    return states;
}

protocol::Presence Timeline::presenceAt(int64_t ms, int slot) const {
    const auto [base, other, share] = around(ms);
    const auto from = std::ranges::find(base.members, slot, &protocol::Member::slot);
    const auto to = std::ranges::find(other.members, slot, &protocol::Member::slot);
    if (from == base.members.end()) return {};
    protocol::Presence presence = from->presence;
    if (to == other.members.end() || share <= 0) return presence;

    presence.head = between(presence.head, to->presence.head, share);
    for (size_t side = 0; side < 2; ++side) {
        std::optional<Pose>& hand = presence.hands[side];
        if (const std::optional<Pose>& next = to->presence.hands[side]; hand && next)
            hand = between(*hand, *next, share);
    }
    return presence;
}

}  // namespace fl::together
