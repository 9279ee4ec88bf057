#include "lambdavr/game/client/entities/glows.h"

#include <algorithm>

#include "lambdavr/link/scene/rays.h"

namespace fl::client {

void Glows::begin(const scene::Scene& scene) {
    blockers_.clear();
    brushesSeen_ = 0;
    inTheWay_.assets = scene.assets;
}

bool Glows::isHidden(const scene::Scene& scene, Vec3 head, Vec3 centre) {
    for (; brushesSeen_ < scene.brushes.size(); ++brushesSeen_) {
        const scene::BrushInstance& brush = scene.brushes[brushesSeen_];
        if (brush.look.blend != scene::Blend::Opaque) continue;
        const Box bounds = scene::transformed(brush.model->bounds, scene::matrixOf(brush.pose));
        blockers_.push_back({bounds.grownBy(1), brushesSeen_});
    }

    // Nothing beyond the first wall counts.
    inTheWay_.brushes.clear();
    std::optional<scene::RayHit> hit = scene::traceRay(inTheWay_, head, centre);
    const Vec3 end = hit ? hit->point : centre;
    const Box swept{glm::min(head, end), glm::max(head, end)};
    for (const auto& [bounds, brush] : blockers_) {
        if (bounds.overlaps(swept) && scene::crosses(bounds, head, end))
            inTheWay_.brushes.push_back(scene.brushes[brush]);
    }
    if (!inTheWay_.brushes.empty()) hit = scene::traceRay(inTheWay_, head, centre);

    return hit && hit->kind == goldsrc::TextureKind::Plain &&
           glm::distance(hit->point, centre) > scene::kGlowBurial;
}

bool Glows::shape(const scene::Scene& scene, Vec3 head, abi::RenderFx effect, scene::SpriteInstance& glow) {
    if (isHidden(scene, head, glow.origin)) return false;
    glow.glow = true;
    if (effect != abi::RenderFx::NoDissipation) {
        const float distance = std::max(glm::distance(head, glow.origin), 1.0f);
        glow.scale *= distance / 200;
        glow.look.opacity *= std::clamp(19000 / (distance * distance), 0.05f, 1.0f);
    }
    return true;
}

}  // namespace fl::client
