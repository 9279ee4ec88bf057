// What the holsters, the belt and the taking of items have in common.
#pragma once

#include "lambdavr/game/avatar/hands/torso.h"
#include "lambdavr/game/avatar/hands/tracked_hand.h"
#include "lambdavr/game/client/client.h"

namespace fl::hands {

// How near a hand must come to a place on the body.
constexpr float kZoneMetres = 0.14f;

// One tracked hand in one frame.
struct Reaching {
    const TrackedHand& hand;
    const scene::Rig& rig;
    const Torso& torso;
    Vec3 head;  // In the map.
    float seconds = 0;
    bool squeezes = false;
    bool begins = false;  // The squeeze is new, and nothing else has taken it.
    bool isNearUsable = false;

    Vec3 onStage() const { return hand.onStage().position; }
    Vec3 inMap() const { return hand.fist(rig).pose.position; }
};

// What has come of a gesture in this frame.
enum class Deed { None, Reached, Gripped, Refused, Holstered, Drew, Took, Pulled, Reloaded };

// Marks in the world, which show where a gesture is made.
struct Marks {
    std::vector<scene::Quad>& quads;
    client::Client::Shapes shapes;
    Vec3 head;

    // It faces the head, and lights up clockwise as `share` goes to 1.
    void ring(Vec3 centre, bool active, float share = 0) const;
    void tether(Vec3 from, Vec3 to) const;
};

// As if held by a hand at that place on the body, tilted down by `pitchDegrees`.
client::Fist fistOnBody(const Torso& torso, const scene::Rig& rig, Vec3 offset, float pitchDegrees);

}  // namespace fl::hands
