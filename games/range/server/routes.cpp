#include "routes.h"

#include <array>
#include <limits>

namespace fl::range {
namespace {

constexpr size_t kMaxStops = 128;
constexpr float kLongestLeg = 420;
constexpr float kNoWay = std::numeric_limits<float>::max();

bool isClear(Vec3 from, Vec3 to) {
    constexpr Vec3 kToCentre(0, 0, 38);
    abi::TraceResult trace{};
    engine.traceHull(from + kToCentre, to + kToCentre, abi::trace::kIgnoreMonsters, abi::Hull::Human, nullptr,
                     &trace);
    return trace.fraction == 1 && !trace.startSolid;
}

struct Stop {
    Vec3 place;
    float toGoal = kNoWay;
    bool settled = false;
};

}  // namespace

// A*, from the goal backwards. A leg is traced only if it would be an improvement.
std::optional<Vec3> nextStop(Vec3 from, Vec3 goal) {
    if (isClear(from, goal)) return goal;
    std::array<Stop, kMaxStops> all{{{goal, 0}}};
    size_t count = 1;
    for (abi::Edict* node = nullptr;
         count < kMaxStops &&
         (node = unlessWorld(engine.findByString(node, "classname", "info_node"))) != nullptr;)
        all[count++].place = node->vars.origin - Vec3(0, 0, 8);
    const std::span stops(all.data(), count);

    while (true) {
        Stop* best = nullptr;
        const auto length = [&](const Stop& stop) { return stop.toGoal + glm::distance(stop.place, from); };
        for (Stop& stop : stops)
            if (!stop.settled && stop.toGoal < kNoWay && (!best || length(stop) < length(*best)))
                best = &stop;
        if (best == nullptr) return std::nullopt;
        if (isClear(from, best->place)) return best->place;

        best->settled = true;
        for (Stop& stop : stops) {
            const float leg = glm::distance(stop.place, best->place);
            if (leg < kLongestLeg && best->toGoal + leg < stop.toGoal && isClear(stop.place, best->place))
                stop.toGoal = best->toGoal + leg;
        }
    }
}

// NOLINTNEXTLINE(readability-identifier-naming): maps name it.
RANGE_ENTITY(info_node, Entity)

}  // namespace fl::range
