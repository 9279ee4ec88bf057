// The laser sight and the scope's reticle.
#pragma once

#include "lambdavr/game/client/client.h"

namespace fl::hands {

enum class Laser { Off, Beam, Dot };

// Where a shot would go.
struct LineOfFire {
    Vec3 muzzle;
    Vec3 end;
    bool hits = false;
};

void drawLaser(std::vector<scene::Quad>& quads, const client::Client::Shapes& shapes, Laser laser,
               const LineOfFire& line, Vec3 head);

// Along `aim`, and upright as the head is. `fovDegrees` is the game's, of which 90 is normal.
scene::Scope scopeAlong(Vec3 eye, Vec3 aim, const Pose& head, float fovDegrees);

void drawReticle(std::vector<scene::Quad>& quads, const client::Client::Shapes& shapes,
                 const scene::Scope& scope, const LineOfFire& line);

}  // namespace fl::hands
