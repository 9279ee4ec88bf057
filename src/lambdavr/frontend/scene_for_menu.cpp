#include "lambdavr/frontend/scene_for_menu.h"

namespace fl::frontend {

ScenePtr clearedForMenu(const ScenePtr& shown) {
    if (shown->hud.quads.empty() && shown->fade.opacity == 0 && shown->scope.magnification == 1 &&
        shown->clearDegrees >= 180)
        return shown;
    const auto clear = std::make_shared<scene::Scene>(*shown);
    clear->hud = {};
    clear->fade.opacity = 0;
    if (shown->scope.magnification > 1) clear->effects.clear();  // The reticle is among them.
    clear->scope = {};
    clear->clearDegrees = 180;
    return clear;
}

ScenePtr withoutHands(const scene::Scene& shown) {
    const auto scene = std::make_shared<scene::Scene>(shown);
    std::erase_if(scene->studioModels,
                  [](const scene::StudioInstance& model) { return model.holder != scene::Holder::Nobody; });
    scene->held = {};
    return scene;
}

}  // namespace fl::frontend
