#include "glassd/daemon/masks.h"

#include "glassd/daemon/geometry.h"
#include "glassd/daemon/process.h"

namespace fl::glassd {
namespace {

// They are masked whether or not they have glass.
struct KnownPanel {
    const char* key;
    bool needsDashboard;
};
constexpr std::array<KnownPanel, 6> kKnownPanels{{{kMainPanel, true},
                                                  {kBarPanel, true},
                                                  {"valve.steam.gamepadui.floatingfooter", true},
                                                  {"valve.steam.gamepadui.keyboard", false},
                                                  {"valve.steam.gamepadui.notifications", false},
                                                  {"valve.steam.gamepadui.volumelevel", false}}};

}  // namespace

std::optional<Pose> Masks::locateEye(int eye) {
    const std::optional<Pose> head = runtime_.locateHead();
    return head ? std::optional(*head * runtime_.eyeInHead(eye)) : std::nullopt;
}

std::optional<std::vector<room::Mask>> Masks::locateMasks() {
    const double now = steadySeconds();
    masks_.clear();
    maskedKeys_.clear();
    complete_ = true;
    if (options_.noMask) return masks_;

    // Glass Shell's spec keeps its layout while the dashboard is hidden, although none of it shows.
    if (dashboard_ || !options_.behind.empty()) {
        for (size_t index = 0; const glass::Surface& surface : scene_.spec.description.surfaces) {
            const SurfaceSource& source = scene_.spec.sources[index++];
            if (surface.visible && !addSurface(surface, source, now)) complete_ = false;
        }
        for (const glass::Quad& edges : scene_.spec.masks) add(edges, options_.maskMargin);
    }
    for (const auto& [key, needsDashboard] : kKnownPanels) {
        if ((needsDashboard && !dashboard_) || maskedKeys_.contains(key) || !panels_.visible(key, now))
            continue;
        const Panel panel = panels_.locate(key, now);
        const bool window = std::string_view(key) == kMainPanel;
        addPanel(panel, panel.sizePx, !window, window);
    }
    return complete_ ? std::optional(masks_) : std::nullopt;
}

// A place that is implausible for glass is still masked: a panel seen edge-on is in the picture all the same.
bool Masks::addSurface(const glass::Surface& surface, const SurfaceSource& source, double now) {
    const Vec2 size(surface.size);
    const bool window = surface.name == "main" || source.overlayKey == kMainPanel;
    const Panel panel =
        source.quad ? Panel{{source.quad->origin, source.quad->right * size.x, source.quad->down * size.y}}
                    : panels_.locate(source.overlayKey, now);
    const std::optional<glass::Quad> edges =
        addPanel(panel, size, !source.quad && takesWindowScale(surface, source), window);
    if (!edges) return false;
    maskedKeys_.insert(source.overlayKey);

    const glass::Quad quad = perPx(*edges, size);
    for (const auto& [rect, depthMetres] : source.masks) {
        add({quad.at(rect.corner) + quad.normal() * depthMetres, quad.right * rect.size.x,
             quad.down * rect.size.y},
            options_.maskMargin);
    }
    return true;
}

// Returns where the panel is drawn. The true size of a rescaled one is a guess, so both sizes are masked.
std::optional<glass::Quad> Masks::addPanel(const Panel& panel, Vec2 sizePx, bool rescale, bool window) {
    if (panel.fault != nullptr) return std::nullopt;
    const std::optional<glass::Quad> rescaled =
        rescale ? atWindowScale(panel.edges, sizePx, scene_.metresPerPx) : std::nullopt;
    const float margin = options_.maskMargin * (rescaled ? 2.0f : 1.0f);
    add(panel.edges, margin, window ? options_.zone : Zone{0, 0, 0});
    if (rescaled) add(*rescaled, margin);
    return rescaled.value_or(panel.edges);
}

void Masks::add(const glass::Quad& edges, float margin, const Zone& zone) {
    const Vec3 right = glm::normalize(edges.right);
    const Vec3 down = glm::normalize(edges.down);
    masks_.push_back({edges.origin - right * (margin + zone.side) - down * (margin + zone.top),
                      edges.right + right * 2.0f * (margin + zone.side),
                      edges.down + down * (2 * margin + zone.top + zone.bottom)});
}

std::string Masks::summary() const {
    return fl::format("{}{}", masks_.size(), complete_ ? "" : "(incomplete)");
}

}  // namespace fl::glassd
