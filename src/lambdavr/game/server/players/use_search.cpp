#include "lambdavr/game/server/players/use_search.h"

#include <algorithm>
#include <cmath>

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr float kSearchUnits = 64;

}  // namespace

void UseSearch::begin() {
    // The game also searches when the button is let go.
    const bool held = (player_.vars.buttons & abi::button::kUse) != 0;
    const bool wasHeld = std::exchange(useWasHeld_, held);
    expectsSphere_ = expectsLine_ = inReach_ && (held || wasHeld);
}

void UseSearch::end() {
    lookBack();
    expectsSphere_ = expectsLine_ = false;
}

std::optional<Edict*> UseSearch::findInSphere(const Edict* previous, Vec3 centre, float radius) {
    if (!expectsSphere_ || centre != player_.vars.origin || radius > 2 * kSearchUnits) return std::nullopt;
    expectsLine_ = false;
    searched_ = true;
    if (!previous || previous == &entities_.world()) answered_ = 0;

    lookBack();
    Edict* next = takeNext();
    if (next) lookAt(*next);
    expectsSphere_ = next != nullptr;
    return next ? next : &entities_.world();
}

std::optional<Hit> UseSearch::traceLine(Vec3 start, Vec3 end) {
    const EntityVars& player = player_.vars;
    if (!expectsLine_ || start != player.origin + player.viewOffset ||
        std::abs(glm::distance(start, end) - kSearchUnits) > 0.1f)
        return std::nullopt;
    expectsLine_ = false;
    searched_ = true;
    answered_ = 0;
    Edict* best = takeNext();
    if (!best) return Hit{{.end = end, .inOpen = true}, &entities_.world()};
    return Hit{{.fraction = 0, .end = start, .inOpen = true}, best};
}

Edict* UseSearch::takeNext() {
    while (answered_ < inReach_->size()) {
        const EntityHandle handle = (*inReach_)[answered_++];
        Edict& entity = entities_[handle.index];
        if (!entity.free && entity.serial == handle.serial && entity.privateData) return &entity;
    }
    return nullptr;
}

// Each answer is a little further off the middle of the view than the last, so the first that is usable wins.
void UseSearch::lookAt(const Edict& entity) {
    constexpr float kDegreesPerAnswer = 2;
    constexpr float kMostDegrees = 40;  // Half-Life gives up at 45.
    constexpr float kStandOffUnits = 512;

    // Half-Life takes this for the centre. For a brush that turns, such as a valve, it is far from true.
    const Vec3 centre = entity.vars.worldBounds.min + entity.vars.size / 2.0f;
    const Vec3 eye = centre - Vec3(entity.vars.size.x / 2 + kStandOffUnits, 0, 0);
    const float yaw = std::min(static_cast<float>(answered_) * kDegreesPerAnswer, kMostDegrees);

    EntityVars& player = player_.vars;
    before_ = {std::exchange(player.viewOffset, eye - player.origin),
               std::exchange(game_.globals.forward, world::directionsOf({0, yaw, 0}).forward)};
}

void UseSearch::lookBack() {
    if (!before_) return;
    player_.vars.viewOffset = before_->offset;
    game_.globals.forward = before_->forward;
    before_.reset();
}

}  // namespace fl::server::inline FL_WIDTH
