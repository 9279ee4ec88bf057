// Ties the wearer's room to the player in the map. The game moves the player; the head alone aims the view,
// so nothing in the game can bob, shake, pitch or roll it.
#pragma once

#include "protocol/snapshot.h"
#include "wearer/rig.h"

namespace fl::vr {

class Body {
public:
    // Wherever the game places the player, the head starts `glanceDegrees` to the left of the game's
    // direction.
    explicit Body(float glanceDegrees = 0) : glanceDegrees_(glanceDegrees) {}

    // Takes this frame's head, on the stage.
    void track(const Pose& head);

    // About the head, to the left.
    void turn(float degrees);

    // Moves with the player after a frame of `seconds`.
    void follow(const protocol::PlayerState& player, double seconds);

    Rig rig() const;
    Vec3 viewAngles() const;

private:
    void smoothSteps(const protocol::PlayerState& player, float seconds);

    float glanceDegrees_;
    std::optional<Pose> head_;
    float yawDegrees_ = 0;
    Vec2 lean_;          // From the hull's axis to the head, in the map.
    Vec3 gameEye_;       // Where the flat game would put the camera.
    float stepLag_ = 0;  // How far the view trails a step up or down.
    std::optional<float> groundHeight_;
};

}  // namespace fl::vr
