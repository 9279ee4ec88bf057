// Teleporting is running with the eyes shut: the game's own movement takes the player there, so it can skip
// no trigger and reach nothing that walking cannot.
#pragma once

#include <vector>

#include "lambdavr/game/protocol/player_command.h"
#include "lambdavr/game/server/walker.h"
#include "lambdavr/link/scene/quads.h"

namespace fl::avatar {

class Teleporter {
public:
    explicit Teleporter(server::Walker& walker) : walker_(walker) {}

    static bool worksFrom(const server::Footing& footing);

    // `pointer` is a pose in the map, for as long as the wearer aims. When they stop, the player goes. If
    // they jump meanwhile, the player runs to the edge and leaps, and this takes over `command` until they
    // land.
    void steer(const std::optional<Pose>& pointer, const server::Footing& footing, float seconds,
               protocol::PlayerCommand& command);

    // The aim is dropped without going.
    void cancel();

    void blink();
    bool blinks() const { return blinkSeconds_ > 0; }

    // The arc, and the place that it leads to.
    void draw(const scene::Picture& white, Vec3 eye, std::vector<scene::Quad>& quads) const;

private:
    struct Leap {
        Vec2 goal;
        Vec2 way;
    };

    void aim(const Pose& pointer, const server::Footing& footing);
    std::optional<Vec3> throwArc(const Pose& pointer);
    void fly(const server::Footing& footing, protocol::PlayerCommand& command) const;
    void go(Vec2 goal, const protocol::PlayerCommand& command, server::Walker::Arrival arrival);

    server::Walker& walker_;
    std::vector<Vec3> arc_;
    std::optional<Vec3> goal_;  // For the feet.
    bool spent_ = false;        // The aim has been used or dropped, and its input is still held.
    std::optional<Leap> leap_;
    float blinkSeconds_ = 0;
};

}  // namespace fl::avatar
