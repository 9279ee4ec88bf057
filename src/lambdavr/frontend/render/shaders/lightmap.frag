#version 460
// Sums a face's lightmaps, each scaled by its style. GoldSrc's light gamma (2.5) equals its screen gamma,
// so the sum needs no curve but the player's brightness, which here costs a scene's pixels nothing.

#include "frame.glsl"

layout(set = 1, binding = 0) readonly buffer Lighting {
    uint words[];  // The map's lighting as it is in the file: three bytes a sample.
};

layout(location = 0) in vec2 luxel;
layout(location = 1) flat in uvec4 samples;  // Width, height, first byte, number of lightmaps.
layout(location = 2) flat in vec4 scales;

layout(location = 0) out vec4 light;

float byteAt(uint offset) {
    return unpackUnorm4x8(words[offset / 4])[offset % 4];
}

void main() {
    uvec2 nearest = min(uvec2(max(luxel, 0)), samples.xy - 1);  // The border repeats the edge.
    uint offset = samples.z + 3 * (nearest.y * samples.x + nearest.x);
    light = vec4(0, 0, 0, 1);
    for (uint layer = 0; layer < samples.w; ++layer) {
        light.rgb += vec3(byteAt(offset), byteAt(offset + 1), byteAt(offset + 2)) * scales[layer];
        offset += 3 * samples.x * samples.y;
    }
    light.rgb = pow(light.rgb, vec3(frame.lightExponent));
}
