// What every shader can read. shader_data.h is the other side of both blocks.

#ifndef FRAME_GLSL
#define FRAME_GLSL

struct Light {
    vec4 originAndRadius;
    vec4 colour;
};

layout(set = 0, binding = 0) uniform Frame {
    mat4 clipFromMap[2];
    vec4 eyePosition[2];
    vec4 clipFromTangent[2];
    vec3 headRight;
    float time;
    vec4 lightStyles[16];
    vec3 headPosition;
    float clearRadians;
    vec3 fogColour;
    float skyFog;
    float fogClearness;
    float fogSlope;
    float fogDensity;
    float lightExponent;
    Light lights[16];
    uvec4 lightSlices[64];
}
frame;

layout(push_constant) uniform Draw {
    mat3x4 mapFromModel;
    vec4 tint;
    vec3 lightDirection;
    float ambientLight;
    vec3 lightColour;
    float directLight;
    float scrollSpeed;
    float waveHeight;
    float depthScale;
    float untextured;
    uint toggled;
    uint firstBone;
    float shellThickness;
    float highlight;
}
draw;

// Which of a shader's variants this pipeline is. The values are those of Coverage in pipelines.h.
layout(constant_id = 0) const uint kCoverage = 0;
const uint kOpaque = 0;
const uint kCutout = 1;
const uint kBlended = 2;

#endif
