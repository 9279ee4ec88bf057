#version 460
#extension GL_EXT_multiview : require
// What the lenses never show, at the near plane.

#include "frame.glsl"
#include "project.glsl"

layout(location = 0) in vec4 tangents;  // The left eye's and the right eye's.

void main() {
    vec4 toClip = frame.clipFromTangent[gl_ViewIndex];
    vec2 corner = (gl_ViewIndex == 0 ? tangents.xy : tangents.zw) * toClip.xy + toClip.zw;
    gl_Position = isViewFlush() ? vec4(0, 0, 0.5, 1) : vec4(corner, 1, 1);
}
