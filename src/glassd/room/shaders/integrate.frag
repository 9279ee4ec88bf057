#version 450
// Blends a sighting into the measured map.

#include "map.glsl"

layout(set = 0, binding = 0) uniform mediump sampler2D picture;

layout(location = 0) in vec2 place;
layout(location = 0) out mediump vec4 evidence;

const float kPi = 3.14159265;
const float kFadedBorder = 0.04;

void main() {
    float azimuth = (place.x - 0.5) * 2.0 * kPi;
    float elevation = (0.5 - place.y) * kPi;
    vec3 direction = vec3(sin(azimuth) * cos(elevation), sin(elevation), -cos(azimuth) * cos(elevation));
    vec3 projected = vec4(direction, 1.0) * pictureFromDirection;
    vec2 inPicture = projected.xy / max(projected.z, 1e-6);

    vec2 toBorder = min(inPicture, 1.0 - inPicture);
    mediump float inView =
        projected.z > 0.0 ? smoothstep(0.0, kFadedBorder, min(toBorder.x, toBorder.y)) : 0.0;

    // What was cut out is zero in all four channels, so it adds no evidence.
    evidence = textureLod(picture, inPicture, 0.0) * vec4(1.0 / light, 1.0) * (weight * inView);
}
