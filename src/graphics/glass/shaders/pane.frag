// Any texel of a pane: its rim or face from the patches, its antialiased edge, and its contact shadow.
#version 450
#include "patches.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D patches;
layout(location = 0) in vec2 position;
layout(location = 0) out mediump vec4 colour;

void main() {
    float inside = depthInside(position, pane.halfSize, pane.radius);
    vec2 texel = inside < pane.band ? rimTexel(position, inside) : faceTexel(position);
    mediump vec3 glass = textureLod(patches, texel * outline.uvPerPatchTexel, 0.0).rgb;

    mediump float edge = edgeAt(inside);
    colour = premultiplied(glass, edge);
    if (edge < 1.0) {
        vec2 undropped = position - vec2(0.0, pane.contactDrop);
        colour.a += contactShadow(depthInside(undropped, pane.halfSize, pane.radius)) * (1.0 - edge);
    }
}
