// The material, evaluated at one place on a pane. docs/developers/glass-material.md explains each step.
//
// No branch here may depend on uniforms alone: lavapipe would compile the shader again for every pane.
#ifndef MATERIAL_GLSL
#define MATERIAL_GLSL

#include "behind.glsl"
#include "patches.glsl"

layout(constant_id = 0) const bool kRim = false;
layout(constant_id = 1) const bool kOverGlass = false;
layout(constant_id = 2) const int kDebugView = 0;

struct Bezel {
    float across;  // 0 at the outline, 1 where the face begins.
    float slope;
    float bend;  // 1 where the ray is bent most.
    float band;  // 1 in the clearer band where the bend shows.
};

// The bezel's section is a squircle, and a ray crosses it as it would a prism of index 1.5.
Bezel bezelAt(float inside, float width) {
    if (!kRim) return Bezel(1.0, 0.0, 0.0, 0.0);
    float across = min(inside / width, 1.0);
    float rest = 1.0 - max(across, 0.015);
    float cube = rest * rest * rest;
    float slope = cube * pow(1.0 - cube * rest, -0.75);

    // tan(incidence - refraction), from the two tangents.
    float incidence = slope * pane.lensSteepness;
    float refraction = incidence * inversesqrt(2.25 + 1.25 * incidence * incidence);
    float bend = (incidence - refraction) / (1.0 + incidence * refraction) / 1.118;
    return Bezel(across, slope, bend, smoothstep(0.0, 0.25, bend) * sign(pane.lens));
}

struct Backdrop {
    mediump vec3 colour;
    mediump float level;    // The luminance of its wide surroundings.
    mediump float glass;    // How much of it is other glass.
    mediump float unknown;  // How much of it is a guess at a room never seen.
};

vec3 bentRay(vec3 toEye, vec2 outward, float angle) {
    return normalize(-toEye - vec3(outward * tan(angle), 0.0));
}

Backdrop backdropAt(Sight sight, vec3 bent, Bezel bezel) {
    mediump vec4 surroundings = room(sight.straight, 6.5);
    float mip = mix(pane.frost, pane.bandFrost, bezel.band);

    mediump vec4 glass = vec4(0.0);
    mediump float level = luminance(surroundings.rgb);
    if (kOverGlass) {
        // A mip's texel blurs as a Gaussian of about this share of its size does.
        const float kSpread = 0.57;
        float spread = kSpread * min(view.mapTexelPx * exp2(mip), kMaxBackerBlurPx);
        glass = glassBehind(coverPoint(sight.point, bent), spread);
        mediump vec4 wide = glassBehind(coverPoint(sight.point, -sight.toEye), kSpread * kMaxBackerBlurPx);
        level = mix(level, luminance(wide.rgb) / max(wide.a, 0.001), glass.a);
    }
    mediump float unknown = 1.0 - smoothstep(0.25, 0.85, max(glass.a, surroundings.a));

    mediump vec3 seen = vec3(0.0);
    if (glass.a < 0.998 && kRim) {
        // Red is bent a little less than green, and blue a little more.
        vec2 green = mapCoordinates(sight.start, bent);
        vec2 shift = green - sight.straight;
        vec2 spread = (shift - round(shift)) * pane.dispersion;
        mediump vec3 red = frostedRoom(green - spread, mip + unknown);
        mediump vec3 blue = frostedRoom(green + spread, mip + unknown);
        seen = vec3(red.r, 0.5 * (red.g + blue.g), blue.b);
    } else if (glass.a < 0.998) {
        seen = frostedRoom(sight.straight, mip + unknown);
    }
    mediump float kept = 1.0 - pane.dim;
    return Backdrop((glass.rgb + seen * (1.0 - glass.a)) * kept, level * kept, glass.a, unknown);
}

// White text needs a luminance of at most 0.183 behind it for 4.5:1. The knee keeps the limit from showing
// as a contour, and it ends a little short, for the dither.
mediump vec3 legible(mediump vec3 glass, mediump float strength) {
    const float kKnee = 0.15;
    const float kRoom = 0.028;
    mediump float level = luminance(glass);
    if (level <= kKnee) return glass;
    mediump float limited = kKnee + kRoom * tanh(min((level - kKnee) / kRoom, 4.0));
    return glass * mix(1.0, limited / level, strength);
}

// Pulls the backdrop toward one band of brightness, and then toward neutral and the pane's own colour.
mediump vec3 body(Backdrop backdrop, mediump float band, mediump float towardLight) {
    const float kMiddle = 0.314;
    float level = max(backdrop.level, 1e-4);
    mediump float swing = pow(level, 1.0 / 2.2) - kMiddle;
    mediump float keep = mix(pane.keep, max(pane.keep, 0.7), band * pane.clarity) * (swing < 0.0 ? 1.2 : 0.8);
    float aim = pow(clamp(kMiddle + 0.03 * backdrop.glass + swing * keep, 0.02, 0.95), 2.2);

    // A bright room would press the whole face against the limit of legibility. So the face is aimed lower,
    // and the tint, which is otherwise a veil, filters the room and keeps its contrast and hues.
    const float kHighestAim = 0.108;
    mediump float glare = smoothstep(0.14, 0.4, level) * pane.legibility;
    aim = mix(aim, min(aim, kHighestAim), glare * (1.0 - backdrop.glass));
    mediump vec3 glass = backdrop.colour * clamp(aim / level, mix(0.25, 0.1, glare), 4.0);

    // Near white the camera's own curve has flattened the room, which this undoes.
    mediump float flattened = smoothstep(0.3, 0.6, level) * pane.legibility;
    if (flattened > 0.0) glass *= pow(clamp(luminance(backdrop.colour) / level, 0.25, 2.0), 0.55 * flattened);

    mediump vec3 neutral = view.neutral;
    if (backdrop.unknown > 0.0) {
        mediump vec3 mean = room(vec2(0.5), 16.0).rgb + 0.001;
        neutral = mix(neutral, mean / luminance(mean), 0.35 * backdrop.unknown);
    }
    mediump float tint = pane.tint * (1.0 - 0.5 * backdrop.glass) * (1.0 - 0.8 * pane.clarity * band);
    glass =
        mix(glass, neutral * mix(vec3(aim), glass, 0.85 * glare), min(tint + 0.1 * backdrop.unknown, 0.95));

    mediump float sheen = 1.0 + (0.07 * pane.sheen + 0.08 * backdrop.unknown) * towardLight;
    mediump vec3 coloured = pane.colourTint.rgb * clamp(luminance(glass) / aim, 0.75, 1.25);
    return mix(legible(glass * sheen, pane.legibility * (1.0 - band)), coloured * sheen, pane.colourTint.a);
}

// A dark band inside the edge, and occlusion on the side away from the light.
mediump float shade(float inside, mediump float facing) {
    mediump float depth = inside / pane.darkWidth;
    mediump float away = 0.5 - 0.5 * facing;
    mediump float band = smoothstep(0.0, 0.3, depth) * (1.0 - smoothstep(0.3, 1.0, depth));
    mediump float near = 1.0 - smoothstep(0.0, 1.6, depth);
    return pane.dark * band * (0.35 + 0.65 * away) +
           pane.occlusion * near * near * smoothstep(0.35, 1.0, away);
}

// Blinn-Phong from the key light, a fainter lip where it leaves again, and the room at grazing angles.
mediump vec3 light(vec3 start, vec3 toEye, vec2 outward, Bezel bezel, mediump float facing) {
    if (bezel.across >= 0.95) return vec3(0.0);
    vec3 normal = normalize(vec3(outward * bezel.slope * pane.lightSteepness, 1.0));
    float key = pow(max(dot(normal, normalize(view.light + toEye)), 0.0), pane.gloss);
    float lip =
        pow(max(dot(normal, normalize(view.light * vec3(-1.0, -1.0, 1.0) + toEye)), 0.0), 0.3 * pane.gloss);
    mediump float highlight = (key + pane.lip * lip * (1.0 - smoothstep(0.05, 0.5, bezel.across))) *
                              pane.specular * (1.0 - smoothstep(0.55, 0.95, bezel.across));

    mediump float grazing = pow(1.0 - clamp(dot(normal, toEye), 0.0, 1.0), 5.0);
    mediump float mirror = pane.fresnel * grazing * (0.35 + 0.65 * smoothstep(-0.4, 0.8, facing));
    if (mirror < 0.0002) return vec3(highlight);
    return highlight + room(mapCoordinates(start, reflect(-toEye, normal)), 5.0).rgb * mirror;
}

// In sRGB.
mediump vec3 materialAt(Spot spot, float bezelWidth) {
    Sight sight = sightThrough(vec3((pane.centre + spot.position) * view.metresPerPx, pane.depth));
    vec2 outward = spot.outward * vec2(1.0, -1.0);
    mediump float facing = dot(outward, view.lightAcross);

    Bezel bezel = bezelAt(spot.inside, bezelWidth);
    vec3 bent = kRim ? bentRay(sight.toEye, outward, pane.lens * bezel.bend) : -sight.toEye;
    Backdrop backdrop = backdropAt(sight, bent, bezel);
    mediump vec3 lit = kRim ? light(sight.start, sight.toEye, outward, bezel, facing) : vec3(0.0);
    mediump vec3 glass = body(backdrop, bezel.band, dot(spot.position, pane.sheenSlope) + pane.sheenOffset);
    if (kRim) glass = glass * (1.0 - shade(spot.inside, facing)) + lit;

    // DebugView in renderer.h.
    if (kDebugView == 1) return toSrgb(backdrop.colour);
    if (kDebugView == 2) return toSrgb(lit);
    if (kDebugView == 3) return vec3(bezel.across, bezel.bend, bezel.slope / (1.0 + bezel.slope));
    if (kDebugView == 4) return vec3(mapCoordinates(sight.start, bent), 0.0);
    if (kDebugView == 5) return vec3(1.0 - backdrop.unknown);
    return mix(toSrgb(glass), pane.fill.rgb, pane.fill.a) * pane.brightness;
}

#endif
