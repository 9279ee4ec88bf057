// A slab's shadow, and its hole, blended atop the glass that is already there.
#version 450
#include "common.glsl"

layout(constant_id = 0) const bool kHole = false;

const int kMaxEdgeTones = 8;

// CasterBlock in uniforms.h.
layout(set = 0, binding = 1) uniform Caster {
    vec2 centre;
    vec2 halfSize;
    float radius;
    float shadow;
    float drop;
    float blur;
    vec2 clipCentre;
    vec2 clipHalfSize;
    vec4 toneCounts;
    vec4 tones[4 * kMaxEdgeTones];
}
caster;

layout(location = 0) in vec2 position;
layout(location = 0) out mediump vec4 colour;

mediump vec4 edgeTone(int edge, float along) {
    float last = caster.toneCounts[edge] - 1.0;
    float index = clamp(along * caster.toneCounts[edge] - 0.5, 0.0, last);
    int first = edge * kMaxEdgeTones;
    return mix(caster.tones[first + int(index)], caster.tones[first + int(min(index + 1.0, last))],
               fract(index));
}

// Continues the page from the four edges of the clip.
mediump vec4 holeTone(vec2 fromCentre) {
    vec2 along = 0.5 + 0.5 * fromCentre / caster.clipHalfSize;
    vec4 away = caster.clipHalfSize.yxyx + vec4(fromCentre.y, -fromCentre.xy, fromCentre.x) + 2.0;
    vec4 weight = 1.0 / (away * away);
    mediump vec4 share = weight / dot(weight, vec4(1.0));
    return edgeTone(0, along.x) * share.x + edgeTone(1, along.y) * share.y + edgeTone(2, along.x) * share.z +
           edgeTone(3, along.y) * share.w;
}

void main() {
    vec2 fromSlab = position - caster.centre;
    float outside = -depthInside(fromSlab, caster.halfSize, caster.radius);
    float outsideDropped = -depthInside(fromSlab - vec2(0.0, caster.drop), caster.halfSize, caster.radius);
    mediump float near = 1.0 - smoothstep(-0.4 * caster.blur, caster.blur, outsideDropped);
    mediump float shadow = caster.shadow * near * near;

    float insideClip = depthInside(position - caster.clipCentre, caster.clipHalfSize, 0.0);
    if (kHole && insideClip >= 0.0) {
        // Over a tone the shadow hugs the slab and dies out at the clip, which would otherwise show as a
        // frame.
        mediump vec4 tone = holeTone(position - caster.clipCentre);
        mediump float fromClip = smoothstep(0.0, 0.3 * caster.blur, insideClip);
        shadow *= mix(1.0, fromClip * (1.0 - smoothstep(0.0, 0.4 * caster.blur, outside)), tone.a);
        shadow = clamp(0.3 * caster.shadow * fromClip * (1.0 - smoothstep(0.0, 6.0, outside)),
                       min(shadow, 0.95), 0.95);
        tone.rgb += dither(gl_FragCoord.xy) * tone.a;
        colour = vec4(tone.rgb * (1.0 - shadow), mix(tone.a, 1.0, shadow));
    } else {
        // The shadow dims linear light, and the target is encoded. This is sRGB's exponent at the glass's
        // tones.
        shadow = min(shadow * smoothstep(-1.0, 1.5, outside), 0.9);
        colour = vec4(0.0, 0.0, 0.0, 1.0 - pow(1.0 - shadow, 0.48));
    }
}
