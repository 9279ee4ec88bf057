#version 460
#extension GL_EXT_multiview : require
// Sky faces are windows onto the sky box. Each eye looks through from its own place, which puts it at
// infinity. So is their depth: as in GoldSrc, they hide nothing.

#include "frame.glsl"
#include "project.glsl"

layout(location = 0) in vec3 position;

layout(location = 0) out vec3 outDirection;

void main() {
    vec3 point = vec4(position, 1) * draw.mapFromModel;
    outDirection = fromEye(point).xzy;  // A cube map has y up.
    gl_Position = project(point, 1);

    // Just before the black backdrop, even with 16 bits of depth.
    gl_Position.z = gl_Position.w * (2.0 / 65535);
}
