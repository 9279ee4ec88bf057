// Somebody in a headset, playing frame by frame as the host has them do.
#pragma once

#include "lambdavr/game/avatar/avatar.h"
#include "lambdavr/game/client/client.h"
#include "lambdavr/game/server/half_life_rig.h"

namespace fl::test {

Pose poseAt(Vec3 position, float yawDegrees = 0, float pitchDegrees = 0);
testing::AssertionResult near(Vec3 actual, Vec3 expected, float tolerance = 0.1f);

class Wearer : public HalfLife {
protected:
    enum class Game { Range, HalfLife };

    void wear(Game game);

    // At rest there, facing that way.
    void standAt(Vec3 feet, float yawDegrees = 0);

    void frame();

    // Stops early, and returns true, once `done` holds.
    bool live(double seconds, const std::function<bool()>& done = {});

    void press(input::Button button, double seconds = 0.1);

    // Takes the head and hands this far through the room, at a metre a second.
    void moveBy(Vec3 metres);

    // Holds the stick forward while its hand points this way from the stage's forward. The second then lets
    // go.
    void aimTeleport(float yawDegrees, float pitchDegrees);
    void teleport(float yawDegrees, float pitchDegrees);

    // The view rises by the same in every frame, and keeps its height above the lift as that is drawn.
    void expectSteadyRide(double seconds);

    Vec3 eye() const { return avatar->rig().toMap(input.head).position; }
    Vec3 gaze() const { return avatar->rig().toMap(input.head).orientation * Vec3(0, 0, -1); }
    Vec3 feet() { return server->walker().footing().feet(); }
    bool ducked() const { return (player().clientData.flags & abi::flag::kDucking) != 0; }
    Vec2& moveStick() { return input.hands[input::Left].stick; }
    Vec2& turnStick() { return input.hands[input::Right].stick; }
    void placeHand(input::Side side, const Pose& pose) {
        input.hands[side].grip = input.hands[side].aim = pose;
    }

    input::Input input{.head = poseAt({0, 1.6f, 0})};
    std::unique_ptr<client::Client> client;
    std::optional<avatar::Avatar> avatar;
    std::shared_ptr<scene::Scene> scene;
};

}  // namespace fl::test
