// The opaque middle of a large pane, which is most of the texels: one tap and the dither.
#version 450
#include "patches.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D patches;
layout(location = 0) in vec2 position;
layout(location = 0) out mediump vec4 colour;

void main() {
    mediump vec3 glass = textureLod(patches, faceTexel(position) * outline.uvPerPatchTexel, 0.0).rgb;
    colour = vec4(glass + dither(gl_FragCoord.xy), 1.0);
}
