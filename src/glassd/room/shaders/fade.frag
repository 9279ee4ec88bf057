#version 450
// Takes a share of the weight from all evidence.

#include "map.glsl"

layout(location = 0) out mediump vec4 lost;

void main() {
    lost = vec4(weight);
}
