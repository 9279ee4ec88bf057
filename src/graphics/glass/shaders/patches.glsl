// The mapping between a pane and its two patches, both ways. patches.cpp lays them out.
#ifndef PATCHES_GLSL
#define PATCHES_GLSL

#include "uniforms.glsl"

// A place on the pane, in px from its centre with y down.
struct Spot {
    vec2 position;
    float inside;  // The distance to the outline.
    vec2 outward;
};

vec2 faceTexel(vec2 position) {
    return pane.faceCentre + position * pane.faceDensity;
}

Spot faceSpot(vec2 texel) {
    return Spot((texel - pane.faceCentre) / pane.faceDensity, 1e6, vec2(0.0));
}

// Round a corner, columns follow x / (x + y) rather than the angle: as good, and without the arc tangent.
vec2 rimTexel(vec2 position, float inside) {
    vec2 beyond = abs(position) - pane.halfSize + pane.radius;
    vec2 arc = max(beyond, 1e-6);
    float column = pane.cornerColumns * arc.x / (arc.x + arc.y);
    if (min(beyond.x, beyond.y) < 0.0) {
        column = beyond.x < beyond.y ? beyond.x * pane.rimDensity.x
                                     : pane.cornerColumns - beyond.y * pane.rimDensity.y;
    }
    float quadrant = dot(step(0.0, position), vec2(1.0, 2.0));
    float row = (pane.rimRows - 1.0) * sqrt(clamp(inside / pane.band, 0.0, 1.0));
    return pane.rimOrigin + vec2(column, quadrant * pane.rimRows + row);
}

Spot rimSpot(vec2 texel) {
    vec2 index = round(texel - pane.rimOrigin);
    float quadrant = floor((index.y + 0.5) / pane.rimRows);
    float across = (index.y - quadrant * pane.rimRows) / (pane.rimRows - 1.0);
    float inside = across * across * pane.band;

    float turn = clamp(index.x / pane.cornerColumns, 0.0, 1.0);
    vec2 outward = normalize(vec2(turn, 1.0 - turn));
    vec2 along = min(vec2(index.x, pane.cornerColumns - index.x), 0.0) / pane.rimDensity;
    vec2 position = pane.halfSize - pane.radius + along + outward * (pane.radius - inside);

    vec2 mirror = vec2(mod(quadrant, 2.0), floor(quadrant / 2.0)) * 2.0 - 1.0;
    return Spot(position * mirror, inside, outward * mirror);
}

#endif
