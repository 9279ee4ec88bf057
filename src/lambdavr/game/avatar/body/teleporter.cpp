#include "lambdavr/game/avatar/body/teleporter.h"

#include <cmath>

#include "goldsrc/abi/constants.h"
#include "goldsrc/world/angles.h"
#include "lambdavr/game/avatar/body/steering.h"
#include "lambdavr/game/avatar/controls/controls.h"

namespace fl::avatar {
namespace {

constexpr float kLevelRangeUnits = 220;  // Of the arc, at its own height.
constexpr float kMostRangeUnits = 320;
constexpr float kSafeDropUnits = 160;   // Half-Life starts to hurt at 210.
constexpr float kNearEnoughUnits = 26;  // A hull in a corner is 23 from it.
constexpr float kBlinkSeconds = 0.12f;

scene::Quad strip(const scene::Picture& white, Vec3 from, Vec3 to, Vec3 halfWidth, Vec4 colour) {
    const Rgba8 tint = scene::packedTint(colour);
    const Vec2 uv(0.5f);
    return {white,
            {{{from - halfWidth, uv, tint},
              {from + halfWidth, uv, tint},
              {to + halfWidth, uv, tint},
              {to - halfWidth, uv, tint}}}};
}

}  // namespace

bool Teleporter::worksFrom(const server::Footing& footing) {
    return footing.movesFreely() && footing.grounded && !footing.swimming && !footing.ladder &&
           !footing.passesWalls;
}

void Teleporter::cancel() {
    spent_ = spent_ || !arc_.empty();
    arc_.clear();
    goal_.reset();
}

void Teleporter::steer(const std::optional<Pose>& pointer, const server::Footing& footing, float seconds,
                       protocol::PlayerCommand& command) {
    using enum server::Walker::Arrival;
    blinkSeconds_ -= seconds;
    if (footing.grounded || footing.swimming || footing.ladder || footing.placed) leap_.reset();
    if (!worksFrom(footing) || footing.placed) {
        cancel();
    } else if (!pointer) {
        if (goal_) go(Vec2(*goal_), command, Stop);
        cancel();
    } else if (!spent_) {
        aim(*pointer, footing);
        const Vec2 way(arc_.back() - footing.origin);
        if ((command.buttons & abi::button::kJump) != 0 && glm::length(way) > 1) {
            leap_ = {Vec2(arc_.back()), glm::normalize(way)};
            const Vec2 end = Vec2(footing.origin) + way * std::min(kMostRangeUnits / glm::length(way), 1.0f);
            go(Vec2(walker_.foreseeWalk(end, server::Walker::kStepUnits)), command, KeepRunning);
            cancel();
        }
    }
    if (!pointer) spent_ = false;
    if (leap_) fly(footing, command);
}

// Pulling back in the air stops a player within a few units, so a leap need not overshoot.
void Teleporter::fly(const server::Footing& footing, protocol::PlayerCommand& command) const {
    constexpr float kBrakingUnits = 12;
    const bool isShort = glm::dot(leap_->goal - Vec2(footing.origin), leap_->way) > kBrakingUnits;
    const bool advances = glm::dot(Vec2(footing.velocity), leap_->way) > 0;
    command.viewAngles = {0, world::yawOf({leap_->way, 0}), 0};
    setMove(command, {0, isShort ? kRunUnitsPerSecond : advances ? -kRunUnitsPerSecond : 0});
}

void Teleporter::go(Vec2 goal, const protocol::PlayerCommand& command, server::Walker::Arrival arrival) {
    walker_.fastForwardTo(goal, command.buttons & abi::button::kDuck, arrival);
    blink();
}

void Teleporter::blink() {
    blinkSeconds_ = kBlinkSeconds;
}

// Returns the floor where it lands, or beneath where it meets a wall.
std::optional<Vec3> Teleporter::throwArc(const Pose& pointer) {
    constexpr int kSegments = 40;
    constexpr float kSegmentTime = 0.06f;  // In units of speed over gravity.
    const Vec3 forward = pointer.orientation * Vec3(0, 0, -1);
    arc_ = {pointer.position};
    for (int segment = 1; segment <= kSegments; ++segment) {
        const float time = static_cast<float>(segment) * kSegmentTime;
        const Vec3 next =
            pointer.position + (forward * time - Vec3(0, 0, time * time / 2)) * kLevelRangeUnits;
        const server::Walker::Sight sight = walker_.look(arc_.back(), next);
        arc_.push_back(glm::mix(arc_.back(), next, sight.share));
        if (sight.share == 1) continue;
        const Vec3 start = arc_.back() + sight.normal;
        const Vec3 below = start - Vec3(0, 0, kSafeDropUnits);
        return glm::mix(start, below, walker_.look(start, below).share);
    }
    return std::nullopt;
}

void Teleporter::aim(const Pose& pointer, const server::Footing& footing) {
    goal_.reset();
    const std::optional<Vec3> floor = throwArc(pointer);
    if (!floor || glm::distance(Vec2(*floor), Vec2(footing.origin)) > kMostRangeUnits) return;
    const Vec3 feet = walker_.foreseeWalk(Vec2(*floor), kSafeDropUnits);
    if (glm::distance(Vec2(feet), Vec2(*floor)) < kNearEnoughUnits &&
        std::abs(feet.z - floor->z) < kNearEnoughUnits)
        goal_ = feet;
}

void Teleporter::draw(const scene::Picture& white, Vec3 eye, std::vector<scene::Quad>& quads) const {
    constexpr int kRingSides = 32;
    constexpr float kRingUnits = 12;
    const Vec4 colour = goal_ ? Vec4(0.25f, 0.8f, 0.9f, 0.9f) : Vec4(0.6f, 0.1f, 0.07f, 0.6f);
    for (size_t point = 1; point < arc_.size(); ++point) {
        const Vec3 from = arc_[point - 1];
        const Vec3 across = glm::cross(arc_[point] - from, eye - from);
        if (glm::length(across) < 0.001f) continue;
        const float halfWidth = 0.12f + glm::distance(eye, from) / 600;
        quads.push_back(strip(white, from, arc_[point], glm::normalize(across) * halfWidth, colour));
    }
    if (!goal_) return;
    const auto spoke = [](float side) {
        const float angle = 2 * kPi * side / kRingSides;
        return Vec3(std::cos(angle), std::sin(angle), 0);
    };
    const Vec3 centre = *goal_ + Vec3(0, 0, 1);
    for (int index = 0; index < kRingSides; ++index) {
        const auto side = static_cast<float>(index);
        const Vec3 from = centre + spoke(side) * kRingUnits;
        const Vec3 to = centre + spoke(side + 1) * kRingUnits;
        quads.push_back(strip(white, from, to, spoke(side + 0.5f), colour));

        // A low wall of light, because a flat ring is a sliver from afar.
        scene::Quad wall = strip(white, from + Vec3(0, 0, 4), to + Vec3(0, 0, 4), {0, 0, 4}, colour * 0.5f);
        wall.corners[1].tint = wall.corners[2].tint = scene::packedTint({});
        quads.push_back(wall);
    }
}

}  // namespace fl::avatar
