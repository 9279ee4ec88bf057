#version 460
#extension GL_EXT_multiview : require
// Two rings of quads round the head's axis: one that darkens and one that is black. They are made of
// directions, so both eyes see them at infinity, and the clear middle costs nothing.

#include "frame.glsl"
#include "project.glsl"

layout(location = 0) out mediump float outDarkness;

void main() {
    const int kSegments = 48;
    int quad = gl_VertexIndex / 4;
    int corner = gl_VertexIndex % 4;
    int circle = quad / kSegments + corner / 2;
    int spoke = (quad + ((corner + 1) & 2) / 2) % kSegments;

    float blackRadians = frame.clearRadians + min(frame.clearRadians, radians(12.0));
    float off = circle == 0 ? frame.clearRadians : circle == 1 ? blackRadians : radians(120.0);
    float around = radians(360.0) * spoke / kSegments;
    vec3 direction = vec4(vec2(cos(around), sin(around)) * sin(off), -cos(off), 0) * draw.mapFromModel;

    outDarkness = min(circle, 1);
    vec4 clip = frame.clipFromMap[gl_ViewIndex] * vec4(direction, 0);
    gl_Position = isViewFlush() ? vec4(0, 0, 0.5, 1) : vec4(clip.xy, clip.w * 0.9999, clip.w);
}
