// What a body in a room needs of the server, between its frames: where the acting player's hull stands, what
// lies round it, and ways to move it that the game's own input does not have. Without a level it does
// nothing.
#pragma once

#include <cstdint>
#include <optional>

#include "core/base/math.h"

namespace fl::server {

struct Ladder {
    Vec2 inward;  // Level, from the player towards it.
    float top = 0;
};

struct Footing {
    double time = 0;  // The game's.
    Vec3 origin;
    Box hull;  // About the origin.
    Vec3 velocity;
    float groundRiseSpeed = 0;
    std::optional<Ladder> ladder;  // One that the hull touches.

    bool alive = false;
    bool placed = false;  // The game has put the player here, and the next snapshot will turn them.
    bool frozen = false;
    bool passesWalls = false;
    bool grounded = false;
    bool swimming = false;
    bool ducked = false;
    bool ducking = false;  // Ducked, or on the way down.
    bool driving = false;  // At the controls of a train,
    bool steers = false;   // and of one that has no track.
    bool mounted = false;  // At a fixed gun.

    Vec3 feet() const { return origin + Vec3(0, 0, hull.min.z); }
    bool hanging() const { return ladder && !grounded; }
    bool movesFreely() const { return alive && !frozen && !driving; }
};

class Walker {
public:
    static constexpr float kStepUnits = 18;

    virtual ~Walker() = default;

    virtual Footing footing() const = 0;

    // One whose volume is within `reach` of the point.
    virtual std::optional<Ladder> ladderNear(Vec3 point, float reach) const = 0;

    struct Sight {
        float share = 1;  // Of the way.
        Vec3 normal;
    };

    // How far a line gets before it meets a brush. One that starts inside a brush is not stopped.
    virtual Sight look(Vec3 from, Vec3 to) const = 0;

    // How far the hull could rise, up to `most`.
    virtual float headroom(float most) const = 0;

    // Moves the hull along walls and over steps, but never off a ledge. What stops it is touched as if at
    // `pace`, which opens doors and pushes crates. Returns how far it got.
    virtual Vec2 slide(Vec2 offset, Vec2 pace) = 0;

    // Moves the hull in any direction, and holds it there against gravity for a frame.
    virtual Vec3 haul(Vec3 offset) = 0;

    // Where the feet would get to, walking straight towards `goal` and falling no further than `drop`.
    virtual Vec3 foreseeWalk(Vec2 goal, float drop) const = 0;

    enum class Arrival { Stop, KeepRunning };

    // Plays the whole game, at once, for as long as the player takes to run there, so that nothing happens
    // that could not happen on foot. The next frame's snapshot has all that it caused. Among other players
    // only this one runs, and for no longer than they have stood still.
    virtual void fastForwardTo(Vec2 goal, uint16_t buttons, Arrival arrival) = 0;

    // After a command that looked elsewhere in order to move: the direction that a save should keep.
    virtual void face(Vec3 viewAngles) = 0;
};

}  // namespace fl::server
