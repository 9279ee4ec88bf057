#version 460
// One instance for each face: its rectangle in the lightmap atlas.

#include "frame.glsl"

layout(location = 0) in vec4 corners;  // In clip space.
layout(location = 1) in uvec4 samples;
layout(location = 2) in uvec4 styles;

layout(location = 0) out vec2 outLuxel;
layout(location = 1) flat out uvec4 outSamples;
layout(location = 2) flat out vec4 outScales;

void main() {
    vec2 corner = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    outLuxel = corner * (samples.xy + 2) - 1;
    outSamples = samples;
    for (int layer = 0; layer < 4; ++layer) {
        uint style = styles[layer];
        outScales[layer] = style < 64 ? frame.lightStyles[style / 4][style % 4] : 1;
    }
    gl_Position = vec4(mix(corners.xy, corners.zw, corner), 0, 1);
}
