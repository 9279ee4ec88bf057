// Everything short-lived that the client shows. recipes.h makes it, and messages.h reads the server's orders.
#pragma once

#include "lambdavr/game/client/effects/beams.h"
#include "lambdavr/game/client/effects/decals.h"
#include "lambdavr/game/client/effects/lights.h"
#include "lambdavr/game/client/effects/particles.h"
#include "lambdavr/game/client/effects/temp_entities.h"

namespace fl::effects::inline FL_WIDTH {

struct Effects {
    // Loads the decals, and the sprites that no server names.
    Effects(const goldsrc::FileSystem& files, goldsrc::ModelCache& cache);
    Effects(const Effects&) = delete;
    Effects& operator=(const Effects&) = delete;

    void clearLevel();

    ClientWorld world;
    Solids solids{world};
    Particles particles{world};
    TempEntities temps{world, solids};
    Beams beams{world};
    Lights lights{world};
    Decals decals;

    // A plain glow stands in for any that the game lacks.
    std::array<const abi::Model*, 3> muzzleFlashes;
    const abi::Model* ricochetFlash;
    const abi::Model* flare;
    const abi::Model* shellChrome;
};

}  // namespace fl::effects::inline FL_WIDTH
