#version 460
// Most pixels of a frame take the opaque path: two fetches and a product. Keep it so.

precision highp float;
precision highp int;

#include "frame.glsl"
#include "sheet.glsl"

layout(constant_id = 2) const bool kWater = false;

layout(set = 1, binding = 0) uniform mediump sampler2D lightmaps;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec2 lightUv;
layout(location = 2) flat in float layer;

layout(location = 0) out mediump vec4 colour;

void main() {
    vec2 warped = kWater ? uv + sin(uv.yx * 8 + frame.time) / 8 : uv;
    mediump vec4 texel = texture(sheet, vec3(warped, layer));
    if (kStage == kBlended) {
        colour = mix(texel, texel.aaaa, draw.untextured) * draw.tint;
        return;
    }

    colour = kStage == kCutout ? cutOut(texel, uv) : vec4(texel.rgb, 1);
    const float kOverbright = 4.0 / 3;
    if (!kWater) colour.rgb *= texture(lightmaps, lightUv).rgb * kOverbright;
}
