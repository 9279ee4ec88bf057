#include "lambdavr/game/avatar/body/body.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "goldsrc/world/angles.h"

namespace fl::avatar {
namespace {

constexpr float kBlackWithinUnits = 2.5f;  // An eye is 1.3 from the head's middle, and its near plane 1 more.
constexpr float kClearBeyondUnits = 5;
constexpr float kGapUnits = 6;  // Kept to ceiling and floor. The game's ducked eye has as much.

Vec2 turned(Vec2 vector, float degrees) {
    return Vec2(glm::angleAxis(glm::radians(degrees), Vec3(0, 0, 1)) * Vec3(vector, 0));
}

}  // namespace

float clearanceOf(const server::Walker& walker, Vec3 from, Vec3 head) {
    if (from != head && walker.look(from, head).share < 1) return 0;
    float share = 1;
    for (int axis = 0; axis < 3; ++axis) {
        for (const float reach : {-kClearBeyondUnits, kClearBeyondUnits}) {
            Vec3 probe = head;
            probe[axis] += reach;
            const server::Walker::Sight sight = walker.look(head, probe);
            if (sight.share < 1) share = std::min(share, sight.share * std::abs(sight.normal[axis]));
        }
    }
    return std::max(share * kClearBeyondUnits - kBlackWithinUnits, 0.0f) /
           (kClearBeyondUnits - kBlackWithinUnits);
}

void Body::track(const Pose& head, const Preferences& preferences) {
    unitsPerMetre_ = preferences.unitsPerMetre;
    headMove_ = Vec2(scene::stageToMap(yawDegrees_) * (head.position - head_.value_or(head).position)) *
                unitsPerMetre_;
    lean_ += headMove_;
    if (const float reach = glm::length(lean_); reach > kMaxLeanUnits) lean_ *= kMaxLeanUnits / reach;
    head_ = head;
    stature_.track(head.position.y, preferences);
}

void Body::holdBack() {
    refresh();
    if (footing_.passesWalls) return;
    const Vec3 above(0, 0, eye().z + kClearBeyondUnits - footing_.origin.z);
    drop_ += above.z * (1 - walker_.look(footing_.origin, footing_.origin + above).share);

    const float reach = glm::length(lean_);
    if (reach < kClearBeyondUnits) return;
    const Vec2 way = lean_ / reach;
    const float probe = reach + kClearBeyondUnits;
    const float share = walker_.look(axisAtEyeLevel(), eye() + Vec3(way * kClearBeyondUnits, 0)).share;
    if (share < 1) lean_ = way * std::max(probe * share - kClearBeyondUnits, 0.0f);
}

void Body::recentre() {
    lean_ = {};
    stature_.measure();
}

void Body::turn(float degrees) {
    yawDegrees_ = world::angleBetween(0, yawDegrees_ + degrees);
}

void Body::refresh(Vec2 withoutHead) {
    footing_ = walker_.footing();
    lean_ = footing_.placed ? Vec2(0) : lean_ - withoutHead;
}

void Body::walk(float seconds) {
    constexpr float kLeastUnits = 0.01f;
    constexpr float kBriskUnitsPerSecond = 100;  // Any faster is a leap in the tracking.
    refresh();
    if (!footing_.movesFreely() || footing_.mounted || footing_.hanging()) return;
    if (glm::length(lean_) < kLeastUnits) return;
    refresh(
        walker_.slide(lean_, glm::clamp(headMove_ / seconds, -kBriskUnitsPerSecond, kBriskUnitsPerSecond)));
}

void Body::obey(const protocol::ForcedTurn& forced) {
    if (forced.kind == protocol::ForcedTurn::Kind::Add) {
        turn(forced.angles.y);
        lean_ = turned(lean_, forced.angles.y);
    } else {
        turn(forced.angles.y + glanceDegrees_ - viewAngles().y);
        lean_ = {};
    }
}

// The hull climbs a stair in one frame, and in the air it ducks by drawing the feet up at once.
float Body::leapOfFeet(const server::Footing& before, float seconds) const {
    constexpr float kSteepestRunUnitsPerSecond = 400;
    constexpr float kStep = server::Walker::kStepUnits;
    const float feet = footing_.feet().z;
    if (before.ducked != footing_.ducked && std::abs(feet - before.feet().z) > kStep / 2)
        return footing_.hull.min.z - before.hull.min.z;
    if (!footing_.grounded || !groundHeight_) return 0;
    const float rise = feet - *groundHeight_;
    const float own = std::min(std::abs(rise), std::abs(rise - footing_.groundRiseSpeed * seconds));
    return own > kSteepestRunUnitsPerSecond * seconds && own <= kStep + 0.5f ? rise : 0;
}

// The button lowers the view by a fixed amount, so that the head's own movement still shows.
float Body::wantedDrop(bool crouches) {
    const float height = stature_.eyeUnits();
    if (footing_.alive && !(crouches && footing_.ducking)) {
        crouchDrop_.reset();
    } else if (footing_.alive && !crouchDrop_) {
        crouchDrop_ = std::max(height - kDuckedEyeUnits, 0.0f);
    }
    float drop = crouchDrop_.value_or(0);
    if (const float over = height + kGapUnits - footing_.hull.size().z; over > 0 && !footing_.passesWalls)
        drop = std::max(drop, over - walker_.headroom(over));
    return std::min(drop, height - kGapUnits);
}

// The view stays where it was, and then drifts to the hull, no faster than a slow walk.
void Body::absorb(Vec3 correction, float seconds) {
    constexpr float kDriftSeconds = 0.15f;
    constexpr float kFastestUnitsPerSecond = 40;
    constexpr float kFarthestUnits = 96;
    misplaced_ -= correction;
    const float distance = glm::length(misplaced_);
    wasPutElsewhere_ = distance > kFarthestUnits;
    if (wasPutElsewhere_ || distance < 0.001f) {
        misplaced_ = {};
        return;
    }
    const float drift = std::min(distance / kDriftSeconds, kFastestUnitsPerSecond) * seconds;
    misplaced_ *= std::max(1 - drift / distance, 0.0f);
}

void Body::follow(const protocol::Snapshot& snapshot, bool crouches, float seconds) {
    constexpr float kCatchUpSeconds = 0.06f;
    constexpr float kTeleportUnits = 128;
    server::Footing before = std::exchange(footing_, walker_.footing());
    const std::optional<protocol::ForcedTurn>& forced = snapshot.player.forcedTurn;
    const bool placed = forced && forced->kind == protocol::ForcedTurn::Kind::Set;
    if (forced) obey(*forced);

    const Vec3 correction = snapshot.player.correction;
    before.origin += correction;
    if (groundHeight_) *groundHeight_ += correction.z;
    absorb(correction, seconds);
    if (placed) misplaced_ = {};

    const float leap = leapOfFeet(before, seconds);
    const float wanted = wantedDrop(crouches);
    drop_ = placed ? wanted : glm::mix(wanted, drop_ + leap, std::exp(-seconds / kCatchUpSeconds));
    groundHeight_ = footing_.grounded && !placed ? std::optional(footing_.feet().z) : std::nullopt;

    Vec3 move = footing_.feet() - before.feet();
    if (leap != 0) move.z = 0;
    const bool glides = !placed && footing_.time > before.time && glm::length(move) < kTeleportUnits;
    const float share =
        glides ? snapshot.unsimulatedTime / static_cast<float>(footing_.time - before.time) : 0;
    ahead_ = move * share;
    aheadDegrees_ = forced ? forced->angles.y * share : 0;
}

Vec3 Body::eye() const {
    return footing_.feet() + ahead_ + misplaced_ + Vec3(lean_, stature_.eyeUnits() - drop_);
}

Vec3 Body::axisAtEyeLevel() const {
    return {Vec2(footing_.origin), std::min(eye().z, footing_.origin.z + footing_.hull.max.z - 1)};
}

float Body::clearance() const {
    return footing_.passesWalls ? 1 : clearanceOf(walker_, axisAtEyeLevel(), eye());
}

scene::Rig Body::rig() const {
    const float yaw = yawDegrees_ + aheadDegrees_;
    return {eye() - scene::stageToMap(yaw) * head_.value_or(Pose{}).position * unitsPerMetre_, yaw,
            unitsPerMetre_};
}

Vec3 Body::anglesOf(const Pose& pose) const {
    const Vec3 angles = world::viewAnglesOf(scene::stageToMap(yawDegrees_) * pose.orientation *
                                            glm::conjugate(scene::stageToMap(0)));
    return {angles.x, angles.y, 0};
}

}  // namespace fl::avatar
