#include "lambdavr/game/server/players/aim_window.h"

#include <algorithm>

#include "lambdavr/game/server/players/lending.h"

namespace fl::server::inline FL_WIDTH {
namespace {

// Between a hand and what stops it, so that a shot from there starts in the open.
constexpr float kClearanceUnits = 1;

bool isInFlight(const EntityVars& vars) {
    using enum MoveType;
    constexpr MoveType kFlying[] = {Fly, FlyMissile, Toss, Bounce, BounceMissile};
    return !isZero(vars.velocity) && std::ranges::count(kFlying, vars.moveType) != 0;
}

}  // namespace

void AimWindow::set(Vec3 head, const std::optional<Aim>& aim) {
    const Vec3 origin = player_.vars.origin;
    head_ = head - origin;
    aim_ = aim;
    if (!aim_) return;
    aim_->grip -= origin;
    aim_->muzzle -= origin;
}

Vec3 AimWindow::advance(Vec3 from, Vec3 to, Obstacles obstacles) {
    const Hit hit = collision_.trace({.ignored = &player_, .obstacles = obstacles}, from, to);
    if (hit.startSolid) return from;
    if (hit.fraction == 1) return to;
    const float reach = glm::distance(from, hit.end);
    return reach > kClearanceUnits ? glm::mix(from, hit.end, 1 - kClearanceUnits / reach) : from;
}

Vec3 AimWindow::clearHead(Vec3 head) {
    const EntityVars& player = player_.vars;
    return advance(player.origin + player.viewOffset, head);
}

// By way of the grip if it can, so that a gun can be held round a corner.
Vec3 AimWindow::clearMuzzle(Vec3 head, Vec3 grip, Vec3 muzzle) {
    const Vec3 start = clearHead(head);
    const bool gripIsFree = advance(start, grip, Obstacles::All) == grip;
    return advance(gripIsFree ? grip : start, muzzle, Obstacles::All);
}

void AimWindow::open() {
    EntityVars& vars = player_.vars;
    abi::Globals& globals = game_.globals;
    if (!aim_ || vars.health <= 0) return;

    const Vec3 muzzle =
        clearMuzzle(vars.origin + head_, vars.origin + aim_->grip, vars.origin + aim_->muzzle);
    aimed_ = {muzzle - vars.origin, aim_->angles, {}, world::directionsOf(aim_->angles)};

    // Some weapons use whatever directions the last caller left in the globals.
    usual_ = {std::exchange(vars.viewOffset, aimed_.offset),
              std::exchange(vars.viewAngles, aimed_.angles),
              std::exchange(vars.punchAngles, aimed_.punch),
              {std::exchange(globals.forward, aimed_.directions.forward),
               std::exchange(globals.right, aimed_.directions.right),
               std::exchange(globals.up, aimed_.directions.up)}};
}

void AimWindow::close() {
    if (!usual_) return;
    EntityVars& vars = player_.vars;
    abi::Globals& globals = game_.globals;
    for (int axis = 0; axis < 3; ++axis)
        restore(vars.viewOffset[axis], aimed_.offset[axis], usual_->offset[axis]);
    restore(vars.viewAngles, aimed_.angles, usual_->angles);
    restore(vars.punchAngles, aimed_.punch, usual_->punch);
    restore(globals.forward, aimed_.directions.forward, usual_->directions.forward);
    restore(globals.right, aimed_.directions.right, usual_->directions.right);
    restore(globals.up, aimed_.directions.up, usual_->directions.up);
    usual_.reset();

    for (Edict* entity : std::exchange(created_, {})) {
        if (!entity->free && entity->vars.owner == &player_ && isInFlight(entity->vars)) correct(*entity);
    }
}

void AimWindow::noteCreated(Edict* entity) {
    if (usual_ && entity) created_.push_back(entity);
}

// Games launch from where the flat screen shows the gun, or from the belly. Either may be beyond a wall.
void AimWindow::correct(Edict& projectile) {
    EntityVars& vars = projectile.vars;
    const EntityVars& player = player_.vars;
    launched_ = true;
    if (!fitsAny(aim_->projectiles, game_.strings.at(vars.className))) return;

    const Mover mover = Mover::of(projectile);
    const Vec3 muzzle = player.origin + aimed_.offset;
    const bool fits = !collision_.trace(mover, muzzle, muzzle).startSolid;
    if (const Hit way = collision_.trace(mover, player.origin, muzzle); fits || !way.startSolid)
        vars.origin = fits ? muzzle : way.end;
    if (aim_->throwVelocity) vars.velocity = player.velocity + *aim_->throwVelocity;
    contacts_.link(projectile);
}

// An event's handler adds the eye's usual height to its origin.
void AimWindow::redirect(const Edict* invoker, abi::EventArguments& arguments) const {
    if (!usual_ || invoker != &player_) return;
    const EntityVars& player = invoker->vars;
    if (isZero(arguments.origin) || arguments.origin == player.origin)
        arguments.origin = player.origin + aimed_.offset - usual_->offset;
    if (isZero(arguments.angles) || arguments.angles == player.angles) arguments.angles = aimed_.angles;
}

}  // namespace fl::server::inline FL_WIDTH
