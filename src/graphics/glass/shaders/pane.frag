// Any texel of a pane: its rim or face from the patches, its antialiased edge, and its contact shadow.
#version 450
#include "patches.glsl"

layout(constant_id = 0) const bool kMerged = false;

layout(set = 1, binding = 0) uniform mediump sampler2D patches;
layout(location = 0) in vec2 position;
layout(location = 0) out mediump vec4 colour;

// Where the cover's shapes meet, a texel belongs to the one that it lies deepest in, so rims follow the
// union.
bool belongsToRival() {
    // Every shape's draw has to reach the same verdict, so all measure from the same numbers.
    vec2 point = (gl_FragCoord.xy - view.backdropOrigin) / outline.texelsPerUnit;
    float deepest = -1e9;
    int owner = 0;
    for (uint left = pane.rivals | (1u << pane.ownIndex); left != 0u; left &= left - 1u) {
        int index = findLSB(left);
        float inside = depthInside(point - view.backers[index].centre, view.backers[index].halfSize,
                                   view.backers[index].radius);
        if (inside > deepest) owner = index;
        deepest = max(deepest, inside);
    }
    return owner != int(pane.ownIndex);
}

mediump float contactShadow() {
    float outside = -depthInside(position - vec2(0.0, pane.contactDrop), pane.halfSize, pane.radius);
    mediump float near = 1.0 - smoothstep(-0.3 * pane.contactBlur, pane.contactBlur, outside);
    return pane.contactShadow * near * near;
}

void main() {
    float inside = depthInside(position, pane.halfSize, pane.radius);
    vec2 texel = inside < pane.band ? rimTexel(position, inside) : faceTexel(position);
    mediump vec3 glass = textureLod(patches, texel * outline.uvPerPatchTexel, 0.0).rgb;

    mediump float edge = clamp(0.5 + inside * outline.texelsPerUnit, 0.0, 1.0);
    mediump float alpha = edge * pane.coverage;
    colour = vec4(min(glass + dither(gl_FragCoord.xy), 1.0) * alpha, alpha);
    if (edge < 1.0) colour.a += contactShadow() * (1.0 - edge);
    if (kMerged && belongsToRival()) colour = vec4(0.0);
}
