#include "lambdavr/game/client/effects/effects.h"

namespace fl::effects {
namespace {

const abi::Model* spriteOrGlow(Catalogue& models, std::string_view name) {
    const abi::Model* model = models.load(name);
    return model != nullptr && model->type == abi::ModelType::Sprite ? model : models.glow();
}

}  // namespace

Effects::Effects(const goldsrc::FileSystem& files, goldsrc::ModelCache& cache)
    : stage(files, cache),
      decals(stage, files, cache),
      muzzleFlashes{spriteOrGlow(stage.models, "sprites/muzzleflash1.spr"),
                    spriteOrGlow(stage.models, "sprites/muzzleflash2.spr"),
                    spriteOrGlow(stage.models, "sprites/muzzleflash3.spr")},
      ricochetFlash(spriteOrGlow(stage.models, "sprites/richo1.spr")),
      flare(spriteOrGlow(stage.models, "sprites/animglow01.spr")),
      shellChrome(spriteOrGlow(stage.models, "sprites/shellchrome.spr")) {}

void Effects::clearLevel() {
    stage.clearLevel();
    particles.clear();
    temps.clear();
    beams.clear();
    lights.clear();
    decals.clear();
}

}  // namespace fl::effects
