#include "graphics/glass/material.h"

#include <algorithm>
#include <cmath>

namespace fl::glass {
namespace {

constexpr float kDegree = kPi / 180;

// One row per term, one column per material: window, panel, thick, liquid, clear.
class Preset {
public:
    explicit Preset(Material material)
        : column_(static_cast<size_t>(material <= Material::Clear ? material : Material::Liquid)) {}

    float referenceThickness() const { return of({1, 0.6f, 0.85f, 0.25f, 0.25f}); }

    Optics optics() const {
        return {.tint = of({0.5f, 0.4f, 0.3f, 0.14f, 0.06f}),
                .frost = of({3.6f, 3.4f, 4, 1.3f, 0.6f}),
                .bandFrost = of({1.2f, 1, 1.2f, 0.3f, 0.1f}),
                .keep = of({0.3f, 0.35f, 0.32f, 0.6f, 0.75f}),
                .clarity = of({0.3f, 0.4f, 0.35f, 0.6f, 0.6f}),
                .dim = of({0, 0, 0, 0, 0.35f}),
                .legibility = of({1, 1, 1, 0, 0}),
                .bezelMetres = of({0.02f, 0.012f, 0.014f, 0.016f, 0.016f}),
                .lensRadians = of({2, 3, 2.5f, 7, 9}) * kDegree,
                .dispersion = of({0.02f, 0.02f, 0.02f, 0.02f, 0.025f}),
                .lensSteepness = of({1.2f, 1.2f, 1.2f, 1.5f, 1.6f}),
                .lightSteepness = of({0.35f, 0.4f, 0.4f, 0.5f, 0.5f}),
                .specular = of({0.7f, 0.8f, 0.75f, 0.9f, 0.9f}),
                .gloss = of({60, 50, 50, 40, 40}),
                .lip = of({0.05f, 0.07f, 0.07f, 0.07f, 0.07f}),
                .fresnel = of({0.12f, 0.15f, 0.14f, 0.2f, 0.2f}),
                .sheen = of({1, 1, 1, 0.8f, 0.6f}),
                .dark = of({0.1f, 0.08f, 0.09f, 0.05f, 0.04f}),
                .darkMetres = of({0.014f, 0.008f, 0.01f, 0.006f, 0.006f}),
                .occlusion = of({0.07f, 0.08f, 0.09f, 0.06f, 0.05f}),
                .contactShadow = of({0, 0.12f, 0.12f, 0.1f, 0.08f}),
                .castShadow = of({0, 0.24f, 0.28f, 0.22f, 0.2f})};
    }

private:
    float of(const std::array<float, 5>& row) const { return row[column_]; }

    size_t column_;
};

// Bigger glass is thicker: frostier and more shaded, with less lens and a dimmer highlight.
void applySize(Optics& optics, float thicker) {
    optics.frost = std::max(optics.frost + 0.8f * thicker, 0.0f);
    optics.bandFrost = std::max(optics.bandFrost + 0.6f * thicker, 0.0f);
    optics.tint = std::clamp(optics.tint + 0.12f * thicker, 0.0f, 0.9f);
    optics.lensRadians *= std::clamp(1 - 0.55f * thicker, 0.4f, 1.6f);
    optics.specular *= std::clamp(1 - 0.25f * thicker, 0.6f, 1.3f);
    const float shading = std::clamp(1 + 0.5f * thicker, 0.5f, 1.5f);
    optics.dark *= shading;
    optics.occlusion *= shading;
    optics.castShadow *= std::clamp(1 + 0.6f * thicker, 0.5f, 1.6f);
}

void applyDial(Optics& optics, float dial) {
    optics.tint = std::min(optics.tint * (0.7f + 0.6f * dial), 0.95f);
    optics.frost = std::max(optics.frost + 2 * dial - 1, 0.0f);
    optics.bandFrost = std::clamp(optics.bandFrost + dial - 0.5f, 0.0f, optics.frost);
    optics.keep = std::min(optics.keep * (1.3f - 0.6f * dial), 1.0f);
}

void applyTune(Optics& optics, const Look& look) {
    constexpr float kMaxFrost = 6;
    optics.lensRadians *= look.refract;
    optics.dispersion *= look.refract;
    optics.frost = std::min(optics.frost * look.frost, kMaxFrost);
    optics.bandFrost = std::min(optics.bandFrost * look.frost, kMaxFrost);
    optics.specular *= look.light;
    optics.fresnel *= look.light;
    optics.sheen *= look.light;
    optics.tint = std::min(optics.tint + 0.2f * look.hueStrength, 0.95f);
}

float progress(float value, float first, float last) {
    return std::clamp((value - first) / (last - first), 0.0f, 1.0f);
}

}  // namespace

Optics opticsOf(Material material, float shortSide, const Look& look) {
    const Preset preset(material);
    const float thickness = std::clamp(std::log2(shortSide / 44) / 4, 0.0f, 1.0f);
    Optics optics = preset.optics();
    applySize(optics, thickness - preset.referenceThickness());
    applyDial(optics, look.dial);
    applyTune(optics, look);
    return optics;
}

Presence Presence::atPhase(float phase) {
    return {.coverage = glm::smoothstep(0.0f, 0.3f, phase),
            .light = progress(phase, 0, 0.6f),
            .lens = progress(phase, 0, 0.7f),
            .body = progress(phase, 0.2f, 0.92f),
            .shade = progress(phase, 0.3f, 0.92f),
            .shadow = progress(phase, 0.4f, 1)};
}

Presence Presence::fadedBy(float opacity) const {
    Presence faded = *this;
    faded.coverage *= opacity;
    faded.shadow *= opacity;
    return faded;
}

Optics materialized(Optics optics, const Presence& presence) {
    optics.specular *= presence.light;
    optics.fresnel *= presence.light;
    optics.lensRadians *= presence.lens;
    for (float* term :
         {&optics.frost, &optics.bandFrost, &optics.tint, &optics.sheen, &optics.dim, &optics.legibility}) {
        *term *= presence.body;
    }
    optics.keep = glm::mix(1.0f, optics.keep, presence.body);
    optics.dark *= presence.shade;
    optics.occlusion *= presence.shade;
    optics.contactShadow *= presence.shadow;
    optics.castShadow *= presence.shadow;
    return optics;
}

Vec3 neutralOf(const Look& look) {
    const Vec3 coolWhite{0.97f, 0.99f, 1.04f};
    const Vec3 hue = toLinear(look.hue) + 1e-5f;  // Black has no hue: it comes out as white.
    return glm::mix(coolWhite, glm::min(hue / luminance(hue), 4.0f), look.hueStrength);
}

Vec3 toLinear(Vec3 srgb) {
    const auto decode = [](float c) {
        return c <= 0.04045f ? c / 12.92f : std::pow((c + 0.055f) / 1.055f, 2.4f);
    };
    return {decode(srgb.r), decode(srgb.g), decode(srgb.b)};
}

Vec3 toSrgb(Vec3 linear) {
    const auto encode = [](float c) {
        return c <= 0.0031308f ? c * 12.92f : 1.055f * std::pow(c, 1 / 2.4f) - 0.055f;
    };
    return {encode(linear.r), encode(linear.g), encode(linear.b)};
}

float luminance(Vec3 linear) {
    return glm::dot(linear, Vec3(0.2126f, 0.7152f, 0.0722f));
}

}  // namespace fl::glass
