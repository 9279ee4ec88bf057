#version 460
// A texture times the vertices' colour, for studio models and quads.

precision highp float;
precision highp int;

#include "fog.glsl"
#include "frame.glsl"
#include "texture_array.glsl"

layout(location = 0) in vec2 uv;
layout(location = 1) in mediump vec4 tint;
layout(location = 2) flat in float layer;
layout(location = 3) in mediump float fog;

layout(location = 0) out mediump vec4 colour;

void main() {
    mediump vec4 texel = texture(textureArray, vec3(uv, layer));
    if (kCoverage == kBlended) {
        colour = texel * tint;
        colour = fogged(vec4(highlighted(colour.rgb, colour.a), colour.a), fog);
        return;
    }

    colour = kCoverage == kCutout ? cutOut(texel, uv) : vec4(texel.rgb, 1);
    colour.rgb = mix(highlighted(colour.rgb * tint.rgb, 1), frame.fogColour, fog);
}
