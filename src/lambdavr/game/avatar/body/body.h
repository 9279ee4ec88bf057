// Ties the wearer's room to the player in the map. The head is always where the wearer has put it: the hull
// follows as far as it can. Nothing in the game can bob, shake, pitch or roll the view.
#pragma once

#include "lambdavr/game/avatar/body/stature.h"
#include "lambdavr/game/protocol/snapshot.h"
#include "lambdavr/game/server/walker.h"

namespace fl::avatar {

// The head goes this far from the hull that cannot follow it. Beyond that, the world gives way.
constexpr float kMaxLeanUnits = 24;

// From 1 with room round the head to 0 where an eye could see into a brush, or one lies between it and
// `from`.
float clearanceOf(const server::Walker& walker, Vec3 from, Vec3 head);

class Body {
public:
    // Wherever the game places the player, the head starts `glanceDegrees` to the left of the game's
    // direction.
    Body(server::Walker& walker, float glanceDegrees) : walker_(walker), glanceDegrees_(glanceDegrees) {}

    // Takes this tick's head, on the stage.
    void track(const Pose& head, const Preferences& preferences);

    // While the game is paused nothing can fade, so walls hold the head back instead.
    void holdBack();

    void recentre();

    // About the head, to the left.
    void turn(float degrees);

    // Before the server's frame: brings the hull under the head.
    void walk(float seconds);

    // After anything else has moved the hull. By `withoutHead` of that, the head stays where it was.
    void refresh(Vec2 withoutHead = {});

    // After the server's frame. `crouches` is the button, not the wearer's own height.
    void follow(const protocol::Snapshot& snapshot, bool crouches, float seconds);

    const server::Footing& footing() const { return footing_; }
    bool ducks() const { return stature_.ducks(); }
    float clearance() const;

    // In the last frame, by a host, and too far for the view to drift after.
    bool wasPutElsewhere() const { return wasPutElsewhere_; }

    scene::Rig rig() const;
    Vec3 eye() const;  // In the map.

    // Of a pose on the stage, without roll, with which strafing would lift a swimmer.
    Vec3 anglesOf(const Pose& pose) const;
    Vec3 viewAngles() const { return anglesOf(head_.value_or(Pose{})); }

private:
    Vec3 axisAtEyeLevel() const;
    void obey(const protocol::ForcedTurn& forced);
    void absorb(Vec3 correction, float seconds);
    float leapOfFeet(const server::Footing& before, float seconds) const;
    float wantedDrop(bool crouches);

    server::Walker& walker_;
    float glanceDegrees_;
    server::Footing footing_;
    Stature stature_;
    std::optional<Pose> head_;
    float unitsPerMetre_ = scene::kUnitsPerMetre;
    float yawDegrees_ = 0;

    Vec2 lean_;       // From the hull's axis to the head, in the map.
    Vec2 headMove_;   // In the map, since the last tick.
    float drop_ = 0;  // How far the view is below the wearer's height: for stairs, ceilings and crouching.
    std::optional<float> crouchDrop_;
    std::optional<float> groundHeight_;

    // How far the player would have gone and turned in the time that the game has not yet simulated.
    Vec3 ahead_;
    float aheadDegrees_ = 0;

    Vec3 misplaced_;  // From the hull to where a guest's view still is, after its host has corrected it.
    bool wasPutElsewhere_ = false;
};

}  // namespace fl::avatar
