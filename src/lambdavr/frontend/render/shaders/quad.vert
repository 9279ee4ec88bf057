#version 460
#extension GL_EXT_multiview : require
// Quads that are built afresh for each frame.

#include "fog.glsl"
#include "frame.glsl"
#include "project.glsl"

layout(constant_id = 4) const bool kAtmosphere = false;

layout(location = 0) in vec4 positionAndDepthScale;
layout(location = 1) in vec3 uvAndLayer;
layout(location = 2) in vec4 tint;

layout(location = 0) out vec2 outUv;
layout(location = 1) out mediump vec4 outTint;
layout(location = 2) flat out float outLayer;
layout(location = 3) out mediump float outFog;

void main() {
    outUv = uvAndLayer.xy;
    outTint = tint;
    outLayer = uvAndLayer.z;

    // QuadVertex in shader_data.h explains the depth scales of zero and less.
    vec3 position = positionAndDepthScale.xyz;
    float depthScale = positionAndDepthScale.w;
    outFog = kAtmosphere && depthScale > 0 ? fogAt(position) : 0;
    gl_Position = project(position, depthScale);
    if (depthScale > 0 || isViewFlush()) return;
    if (depthScale < 0) gl_Position = vec4(position, 1);
    gl_Position.z = gl_Position.w * 0.9999;
}
