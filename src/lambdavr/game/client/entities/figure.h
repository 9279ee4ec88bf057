// Another player's body. The game says where they are and what they do, and they say where their head and
// hands are. Which way their legs and shoulders face, and how far through a stride they are, is worked out
// here.
#pragma once

#include "goldsrc/formats/model_cache.h"
#include "lambdavr/game/client/entities/humanoid.h"
#include "lambdavr/game/client/entities/motion.h"
#include "lambdavr/game/protocol/members.h"

namespace fl::client {

class Figure {
public:
    struct Step {
        Vec3 origin;
        const protocol::Presence& presence;
        Pose carried;  // How what they stand on has moved.
        bool onGround = false;
        bool uneven = false;  // Their moves come as the network brings them.
        float seconds = 0;
    };

    // Call in every frame.
    void follow(const Step& step);

    // These are in the map's space.
    Vec3 origin() const { return origin_; }
    Pose head() const { return inMap(presence_.head); }
    std::optional<Pose> fist(size_t side) const;
    size_t weaponHand() const { return isTracked() ? presence_.weaponHand : 1; }
    bool isTracked() const { return presence_.hands[0] || presence_.hands[1]; }

    // What their Motion is to be given.
    abi::EntityState stateFor(abi::EntityState entity, const goldsrc::StudioModel& model, bool alive) const;

    // Once in a frame, for the living. `wrist` is the right one in its fist's frame while it holds the
    // weapon.
    void pose(const abi::EntityState& entity, const goldsrc::Model& model, const Humanoid& humanoid,
              const Motion& motion, const Pose& wrist, world::Bones& bones);

private:
    Pose inMap(const Pose& pose) const { return {pose.orientation, origin_ + pose.position}; }
    void take(const protocol::Presence& presence, float share);
    void face(float seconds);
    float pitch() const;
    int gaitOf(const abi::EntityState& entity, const goldsrc::StudioModel& model) const;
    void stride(const abi::EntityState& entity, const goldsrc::StudioModel& model, const Humanoid& humanoid,
                const Motion& motion, world::Bones& bones);

    bool started_ = false;
    float seconds_ = 0;
    Vec3 origin_;
    Vec3 smoothed_;
    Vec3 velocity_;  // Over what they stand on.
    bool onGround_ = false;
    protocol::Presence presence_;

    float torsoYaw_ = 0;
    float legYaw_ = 0;
    float pace_ = 0;   // Negative while they walk backwards.
    float phase_ = 0;  // Of the stride, from 0 to 1.
    int gait_ = 0;
    world::Animation legs_;
    world::Animation fadingLegs_;
    float fade_ = 0;
};

// Where a wrist is in an empty right fist's frame.
inline Pose bareWrist() {
    return {.position = {-3.5f, -0.7f, 0}};
}

// From their origin down to the floor.
float legLengthOf(const abi::EntityState& player);

// Without the twist and the pitch that a game leaves in a player's state.
abi::EntityState atEase(abi::EntityState entity);

}  // namespace fl::client
