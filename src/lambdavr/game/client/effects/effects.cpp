#include "lambdavr/game/client/effects/effects.h"

namespace fl::effects::inline FL_WIDTH {
namespace {

const abi::Model* spriteOrGlow(Catalogue& models, std::string_view name) {
    const abi::Model* model = models.load(name);
    return model != nullptr && model->type == abi::ModelType::Sprite ? model : models.glow();
}

}  // namespace

Effects::Effects(const goldsrc::FileSystem& files, goldsrc::ModelCache& cache)
    : world(files, cache),
      decals(world, cache),
      muzzleFlashes{spriteOrGlow(world.models, "sprites/muzzleflash1.spr"),
                    spriteOrGlow(world.models, "sprites/muzzleflash2.spr"),
                    spriteOrGlow(world.models, "sprites/muzzleflash3.spr")},
      ricochetFlash(spriteOrGlow(world.models, "sprites/richo1.spr")),
      flare(spriteOrGlow(world.models, "sprites/animglow01.spr")),
      shellChrome(spriteOrGlow(world.models, "sprites/shellchrome.spr")) {}

void Effects::clearLevel() {
    world.clearLevel();
    particles.clear();
    temps.clear();
    beams.clear();
    lights.clear();
    decals.clear();
}

}  // namespace fl::effects::inline FL_WIDTH
