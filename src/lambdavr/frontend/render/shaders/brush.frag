#version 460
// Most pixels of a frame take the opaque path: two fetches and a product. Keep it so.

precision highp float;
precision highp int;

#include "fog.glsl"
#include "frame.glsl"
#include "texture_array.glsl"

layout(constant_id = 2) const bool kWater = false;
layout(constant_id = 4) const bool kAtmosphere = false;  // Fog and the highlight.
layout(constant_id = 5) const bool kDecal = false;
layout(constant_id = 6) const bool kDynamicLights = false;

layout(set = 1, binding = 0) uniform mediump sampler2D lightmaps;

layout(location = 0) in vec2 uv;
layout(location = 1) in vec2 lightUv;
layout(location = 2) flat in float layer;
layout(location = 3) in vec3 point;

layout(location = 0) out mediump vec4 colour;

// See LightSlices in shader_data.h.
uint lightsNear() {
    ivec3 slice = ivec3(floor(point / 16)) & 63;
    return frame.lightSlices[slice.x].x & frame.lightSlices[slice.y].y & frame.lightSlices[slice.z].z;
}

mediump vec3 light() {
    mediump vec3 sum = texture(lightmaps, lightUv).rgb;
    if (kDynamicLights) {
        for (uint left = lightsNear(); left != 0; left &= left - 1) {
            int index = findLSB(left);
            vec4 source = frame.lights[index].originAndRadius;
            sum += frame.lights[index].colour.rgb * max(source.w - distance(point, source.xyz), 0);
        }
        sum = clamp(sum, 0, 1);
    }
    const float kOverbright = 4.0 / 3;
    return sum * kOverbright;
}

void main() {
    // GoldSrc's ripple has 8 radians to a repeat, but is sampled only once in each, which leaves this.
    const float kRippleRadians = 8 - 6.2831853;
    vec2 warped = kWater ? uv + sin(uv.yx * kRippleRadians + frame.time) / 8 : uv;
    mediump vec4 texel = texture(textureArray, vec3(warped, layer));
    if (kCoverage == kBlended) {
        colour = mix(texel, texel.aaaa, draw.untextured) * draw.tint;
        if (kDecal) colour.rgb *= light();
        if (kAtmosphere) colour = fogged(vec4(highlighted(colour.rgb, colour.a), colour.a), fogAt(point));
        return;
    }

    colour = kCoverage == kCutout ? cutOut(texel, uv) : vec4(texel.rgb, 1);
    if (!kWater) colour.rgb *= light();
    if (kAtmosphere) colour.rgb = mix(highlighted(colour.rgb, 1), frame.fogColour, fogAt(point));
}
