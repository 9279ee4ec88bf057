#version 460
#extension GL_EXT_multiview : require
// The faces of the world and of brush entities, and the decals on them.

#include "frame.glsl"
#include "project.glsl"

layout(constant_id = 2) const bool kWater = false;

layout(location = 0) in vec3 position;
layout(location = 1) in vec2 uv;
layout(location = 2) in vec2 lightUv;
layout(location = 3) in float scrollScale;
layout(location = 4) in uvec4 cycles;

layout(location = 0) out vec2 outUv;
layout(location = 1) out vec2 outLightUv;
layout(location = 2) flat out float outLayer;
layout(location = 3) out vec3 outPoint;

// Two crossing swells, with GoldSrc's lengths and speeds.
float swell(vec2 point) {
    const float kRadiansPerStep = 6.2831853 / 256;
    return 8 * sin((frame.time * 160 + point.x + point.y) * kRadiansPerStep) +
           6.4 * sin((frame.time * 171 + point.x * 5 - point.y) * kRadiansPerStep);
}

void main() {
    const float kFramesPerSecond = 10;
    uvec2 cycle = draw.toggled != 0 ? cycles.zw : cycles.xy;
    outLayer = cycle.x + uint(frame.time * kFramesPerSecond) % cycle.y;
    outUv = vec2(uv.x - fract(frame.time * draw.scrollSpeed * scrollScale), uv.y);
    outLightUv = lightUv;

    vec3 point = position;
    if (kWater) point.z += swell(point.xy) * draw.waveHeight;
    outPoint = vec4(point, 1) * draw.mapFromModel;
    gl_Position = project(outPoint, draw.depthScale);
}
