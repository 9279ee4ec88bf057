#version 460
#extension GL_EXT_multiview : require
// Skins and lights a studio model. A vertex follows one bone, and is lit as in GoldSrc: once, not per pixel.

#include "fog.glsl"
#include "frame.glsl"
#include "project.glsl"

layout(set = 0, binding = 1) readonly buffer Bones {
    mat3x4 bones[];
};
layout(set = 2, binding = 0) uniform mediump sampler2DArray textureArray;

layout(location = 0) in vec3 position;
layout(location = 1) in vec3 normal;
layout(location = 2) in vec2 texel;
layout(location = 3) in uvec2 boneIndices;  // The position's and the normal's.

layout(location = 0) out vec2 outUv;
layout(location = 1) out mediump vec4 outTint;
layout(location = 2) flat out float outLayer;
layout(location = 3) out mediump float outFog;

// The instance index carries the mesh's material, which spares a push constant for each draw.
const int kFlatShaded = 1 << 1;
const int kChrome = 1 << 2;
const int kFullBright = 1 << 3;
const int kAdditive = 1 << 4;
const int kLayerShift = 8;

bool has(int flag) {
    return (gl_InstanceIndex & flag) != 0;
}

vec3 lightOn(vec3 facing) {
    if (has(kFullBright)) return vec3(1);

    // The light wraps: it is full up to 60 degrees from its source, and gone only on the far side.
    const float kWrap = 1.4953;
    float share = has(kFlatShaded) ? 0.8 : min((1 - dot(facing, draw.lightDirection)) / kWrap, 1);
    vec3 light = draw.lightColour * clamp(draw.ambientLight + draw.directLight * share, 0, 1);
    return pow(light, vec3(frame.lightExponent));
}

// Chrome is a picture of a mirror ball, 64 texels wide, held up between the bone and the eye.
vec2 chromeTexel(vec3 facing, mat3x4 bone) {
    vec3 sight = normalize(fromEye(vec4(0, 0, 0, 1) * bone));
    vec3 down = normalize(cross(sight, frame.headRight));
    return (vec2(dot(facing, cross(down, sight)), dot(facing, down)) + 1) * 32;
}

void main() {
    mat3x4 normalBone = bones[draw.firstBone + boneIndices.y];
    vec3 facing = normalize(vec4(normal, 0) * normalBone);
    outUv = (has(kChrome) ? chromeTexel(facing, normalBone) : texel) / textureSize(textureArray, 0).xy;
    outTint = draw.tint * vec4(lightOn(facing), has(kAdditive) ? 0 : 1);
    outLayer = gl_InstanceIndex >> kLayerShift;

    vec3 point = vec4(position, 1) * bones[draw.firstBone + boneIndices.x] + facing * draw.shellThickness;
    outFog = fogAt(point);
    gl_Position = project(point, draw.depthScale);
}
