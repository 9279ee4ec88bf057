#version 450
// What the glass sees: the measured room where it is known and the guess elsewhere, with the knowledge in
// alpha.

#include "map.glsl"

layout(set = 0, binding = 0) uniform mediump sampler2D measured;
layout(set = 0, binding = 1) uniform mediump sampler2D fill;

layout(location = 0) in vec2 place;
layout(location = 0) out mediump vec4 filled;

void main() {
    mediump vec4 here = texelFetch(measured, ivec2(gl_FragCoord.xy), 0);
    mediump float known = knowledgeOf(here);
    filled = vec4(mix(textureLod(fill, place, 0.0).rgb, colourOf(here), known) * light, known);
}
