#version 460
#extension GL_EXT_multiview : require
// Quads that are built afresh for each frame, in the map's space.

#include "frame.glsl"
#include "project.glsl"

layout(location = 0) in vec4 positionAndDepthScale;
layout(location = 1) in vec3 uvAndLayer;
layout(location = 2) in vec4 tint;

layout(location = 0) out vec2 outUv;
layout(location = 1) out mediump vec4 outTint;
layout(location = 2) flat out float outLayer;

void main() {
    outUv = uvAndLayer.xy;
    outTint = tint;
    outLayer = uvAndLayer.z;
    gl_Position = project(positionAndDepthScale.xyz, positionAndDepthScale.w);
}
