// The dim material: a flat fill whose edge fades inward.
#version 450
#include "uniforms.glsl"

layout(location = 0) in vec2 position;
layout(location = 0) out mediump vec4 colour;

const float kFeatherPx = 8.0;

void main() {
    float inside = depthInside(position, pane.halfSize, pane.radius);
    mediump float alpha = pane.fill.a * pane.coverage * clamp(inside / kFeatherPx, 0.0, 1.0);

    // A quarter of a level settles the tie of the default, 76.5 of 255, the same way on every GPU.
    colour = vec4(pane.fill.rgb * alpha, min(alpha + 0.25 / 255.0, 1.0));
}
