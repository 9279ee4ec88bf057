#include "glassd/daemon/geometry.h"

#include <algorithm>
#include <cmath>

namespace fl::glassd {
namespace {

// Upright, where Steam usually puts its window.
glass::Quad aheadOf(const Pose& head, Vec2 sizePx, float metresPerPx) {
    constexpr float kDistanceMetres = 1.43f;
    const Vec3 gaze = head.orientation * Vec3(0, 0, -1);
    const Pose level{glm::angleAxis(std::atan2(-gaze.x, -gaze.z), Vec3(0, 1, 0)), head.position};
    const Vec2 half = sizePx * metresPerPx / 2.0f;
    return {level * Vec3(-half.x, half.y, -kDistanceMetres),
            level.orientation * Vec3(metresPerPx, 0, 0),
            {0, -metresPerPx, 0}};
}

}  // namespace

bool takesWindowScale(const glass::Surface& surface, const SurfaceSource& source) {
    return surface.name != "main" && source.overlayKey != kMainPanel && !source.ownScale;
}

glass::Quad perPx(const glass::Quad& edges, Vec2 sizePx) {
    return {edges.origin, edges.right / sizePx.x, edges.down / sizePx.y};
}

void Geometry::place(Scene& scene, bool fetch, double now) {
    const std::vector<glass::Surface>& surfaces = scene.spec.description.surfaces;
    const auto indexOf = [&](const std::string& name) -> size_t {
        return std::ranges::find(surfaces, name, &glass::Surface::name) - surfaces.begin();
    };
    std::erase_if(lastGood_, [&](const auto& entry) { return indexOf(entry.first) == surfaces.size(); });
    scene.placements.resize(surfaces.size());

    // The window goes first, as it sets the scale of the others.
    const size_t window = indexOf("main");
    if (window < surfaces.size()) {
        scene.placements[window] = placementOf(scene, window, fetch, now);
        scene.metresPerPx = glm::length(scene.placements[window].quad.right);
    }
    for (size_t index = 0; index < surfaces.size(); ++index) {
        if (index != window) scene.placements[index] = placementOf(scene, index, fetch, now);
    }
}

Placement Geometry::placementOf(const Scene& scene, size_t index, bool fetch, double now) {
    const glass::Surface& surface = scene.spec.description.surfaces[index];
    const SurfaceSource& source = scene.spec.sources[index];
    const Vec2 size(surface.size);
    if (source.quad) return {*source.quad, "spec"};
    if (panels_ == nullptr) return {aheadOf(Scene().head, size, glass::kDefaultMetresPerPx), "test"};

    const bool shown = surface.visible || surface.armed;
    const Panel panel =
        fetch && shown ? panels_->locate(source.overlayKey, now) : Panel{.fault = "not fetched"};
    const char* fault =
        panel.fault != nullptr ? panel.fault : whyImplausible(panel.edges, scene.head.position);
    if (fault == nullptr) {
        const std::optional<glass::Quad> rescaled = takesWindowScale(surface, source)
                                                        ? atWindowScale(panel.edges, size, scene.metresPerPx)
                                                        : std::nullopt;
        const glass::Quad& edges = lastGood_[surface.name] = rescaled.value_or(panel.edges);
        const float factor = glm::length(edges.right) / glm::length(panel.edges.right);
        return {perPx(edges, size), rescaled ? fl::format("steam(rescaled x{:.2f})", factor) : "steam"};
    }
    if (const auto last = lastGood_.find(surface.name); last != lastGood_.end()) {
        return {perPx(last->second, size), fl::format("stale({})", fault)};
    }
    return {aheadOf(scene.head, size, scene.metresPerPx), shown ? fl::format("fallback({})", fault) : "none"};
}

}  // namespace fl::glassd
