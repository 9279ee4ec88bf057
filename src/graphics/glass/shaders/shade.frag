// One sample of a pane's face or rim, for its patches.
#version 450
#include "material.glsl"

layout(location = 0) out mediump vec4 colour;

void main() {
    colour = vec4(materialAt(kRim ? rimSpot(gl_FragCoord.xy) : faceSpot(gl_FragCoord.xy), pane.bezel), 1.0);
}
