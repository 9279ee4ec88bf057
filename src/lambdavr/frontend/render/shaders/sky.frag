#version 460

precision highp float;
precision highp int;

#include "frame.glsl"

layout(set = 2, binding = 0) uniform mediump samplerCube sky;

layout(location = 0) in vec3 direction;

layout(location = 0) out mediump vec4 colour;

void main() {
    colour = vec4(mix(texture(sky, direction).rgb, frame.fogColour, frame.skyFog), 1);
}
