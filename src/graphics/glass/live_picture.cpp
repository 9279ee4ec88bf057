// A surface's state at one instant, as panes and shadows.
#include <algorithm>

#include "graphics/glass/live_surface.h"

namespace fl::glass {
namespace {

constexpr float kPlateLiftMetres = 0.002f;  // Over a cover, so that its bezel has something to bend.
constexpr float kSlabSetbackMetres = 0.0008f;

Pane paneOf(const RoundRect& shape, Material material, float shortSide, const Look& look,
            const Presence& presence) {
    return {.shape = shape,
            .whole = shape,
            .shortSide = shortSide,
            .coverage = presence.coverage,
            .optics = materialized(opticsOf(material, shortSide, look), presence),
            .flat = material == Material::Dim};
}

void colour(Pane& pane, const Colour& tint, const Colour& fill, const Presence& presence) {
    pane.tint = {Vec3(tint), std::min(tint.a, 0.9f) * presence.body};
    pane.fill = {Vec3(fill), fill.a * presence.body};
}

void dimRoom(std::vector<Pane>& panes, float roomDim) {
    for (Pane& pane : panes) pane.optics.dim = 1 - (1 - pane.optics.dim) * (1 - roomDim);
}

}  // namespace

Picture LiveSurface::picture(const Look& look, float roomDim, double now) const {
    Picture picture{
        .layout = layout_, .neutral = neutralOf(look), .coverDepthMetres = surface_.coverDepthMetres};
    if (!shown()) return picture;
    addCover(picture, look, now);
    addPlates(picture, look, now);
    addSlabs(picture, look, now);

    // Glass in front of other glass sees a room that is dimmed already.
    dimRoom(picture.cover, roomDim);
    if (picture.cover.empty()) dimRoom(picture.plates, roomDim);
    if (picture.cover.empty() && picture.plates.empty()) {
        dimRoom(picture.slabs, roomDim);
    } else {
        addCasters(picture, look, now);
    }
    return picture;
}

Presence LiveSurface::presence(const Motion& phase, double now) const {
    if (options_.pinnedPhase) return Presence::atPhase(*options_.pinnedPhase);
    const float value = std::clamp(phase.at(now), 0.0f, 1.0f);
    if (!reduceMotion_ || !phase.moving(now)) return Presence::atPhase(value);

    // Under reduced motion the optics hold still, and only the coverage changes.
    const float peak = std::max({phase.from(), phase.target(), value, 0.001f});
    return Presence::atPhase(peak).fadedBy(value / peak);
}

std::vector<RoundRect> LiveSurface::shapesAt(double now) const {
    if (!morph_.moving(now)) return shapes_;
    const float progress = morph_.at(now);
    std::vector<RoundRect> shapes;
    for (size_t index = 0; index < shapes_.size(); ++index) {
        const RoundRect& from = shapesFrom_[index];
        const RoundRect& to = shapes_[index];
        const RoundRect between{glm::mix(from.corner, to.corner, progress),
                                glm::max(glm::mix(from.size, to.size, progress), 1.0f),
                                glm::mix(from.radius, to.radius, progress)};
        shapes.push_back(between.withFittingRadius());
    }
    return shapes;
}

void LiveSurface::addCover(Picture& picture, const Look& look, double now) const {
    const std::vector<RoundRect> shapes = shapesAt(now);
    const Presence present = presence(coverPhase_, now);
    const bool gone = surface_.shapes.empty() && !coverPhase_.moving(now);
    if (gone || shapes.empty() || present.coverage <= 0) return;

    RoundRect whole = shapes.front();
    float shortSide = whole.shortSide();
    for (const RoundRect& shape : shapes) {
        whole = whole.joinedWith(shape);
        shortSide = std::min(shortSide, shape.shortSide());
    }
    for (const RoundRect& shape : shapes) {
        Pane& pane = picture.cover.emplace_back(paneOf(shape, surface_.material, shortSide, look, present));
        pane.whole = whole;
        pane.depthMetres = surface_.coverDepthMetres;
    }
}

void LiveSurface::addPlates(Picture& picture, const Look& look, double now) const {
    for (size_t index = 0; index < plates_.size(); ++index) {
        const Plate& plate = surface_.plates[index];
        const Presence present = presence(plates_[index].phase, now).fadedBy(plates_[index].opacity.at(now));
        if (present.coverage <= 0) continue;

        Look plateLook = look;
        if (plate.occluder) plateLook.light = 1;
        Pane pane = paneOf(plate.shape, plate.material, plate.shape.shortSide(), plateLook, present);
        colour(pane, plate.tint, plate.fill, present);
        pane.depthMetres = surface_.coverDepthMetres + (picture.cover.empty() ? 0 : kPlateLiftMetres);
        pane.occluder = plate.occluder;
        if (plate.contactShadow) pane.optics.contactShadow = *plate.contactShadow * present.shadow;
        if (plate.occluder) pane.optics.specular = pane.optics.fresnel = pane.optics.contactShadow = 0;
        picture.plates.push_back(pane);
    }
}

void LiveSurface::addSlabs(Picture& picture, const Look& look, double now) const {
    for (const Atlas::Cell& cell : atlas_.cells()) {
        if (cell.ghostUntil && *cell.ghostUntil <= now) continue;
        const LiveSlab& live = slabIn(cell);
        const Slab& slab = live.slab;
        const Presence present = presence(live.phase, now);
        if (slab.material == Material::None || present.coverage <= 0) continue;

        const RoundRect filling{slab.shape.corner + slab.shift, Vec2(cell.rect.size) / layout_.scale,
                                slab.shape.radius};
        Pane pane = paneOf(filling.withFittingRadius(), slab.material, slab.shape.shortSide(), look, present);
        colour(pane, slab.tint, pane.flat ? slab.fill : Colour(), present);
        pane.depthMetres = slab.depthMetres - kSlabSetbackMetres;
        pane.cell = cell.rect;
        picture.slabs.push_back(pane);
    }
}

void LiveSurface::addCasters(Picture& picture, const Look& look, double now) const {
    for (const bool holes : {true, false}) {
        for (const LiveSlab& live : std::span(slabs_).first(liveSlabs_)) {
            const Slab& slab = live.slab;
            if (slab.hole.has_value() != holes || !slab.positioned) continue;
            if (slab.material == Material::Dim && !slab.hole) continue;

            const float strength = presence(live.phase, now).shadow * live.stillness.at(now);
            const float shadow = slab.hole ? slab.hole->shadow
                                           : opticsOf(slab.material, slab.shape.shortSide(), look).castShadow;
            if (strength <= 0 || picture.casters.size() == kMaxCasters) continue;

            Caster caster{slab.shape, std::max(slab.depthMetres, 0.0f), shadow * strength, slab.hole,
                          strength};
            if (caster.hole && !caster.hole->clip) caster.hole->clip = {slab.shape.corner, slab.shape.size};
            picture.casters.push_back(std::move(caster));
        }
    }
}

}  // namespace fl::glass
