// What every program shares: the outline being drawn, rounded rectangles, and the dither.
#ifndef COMMON_GLSL
#define COMMON_GLSL

// Geometry needs all 32 bits. Colours are marked mediump, which a mobile GPU runs as fp16.
precision highp float;
precision highp int;

// Outline in uniforms.h.
layout(push_constant) uniform Outline {
    vec2 halfSize;
    vec2 centreTexel;
    float texelsPerUnit;
    float radius;
    float outset;
    float inset;
    vec2 clipPerTexel;
    vec2 uvPerPatchTexel;
}
outline;

// How far `point`, measured from the centre, lies inside a rounded rectangle. Negative outside.
float depthInside(vec2 point, vec2 halfSize, float radius) {
    vec2 beyond = abs(point) - halfSize + radius;
    return radius - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
}

// Up to half a level of 255 either way. The R2 sequence (Roberts, 2018) is close to blue noise, and it is
// fixed to the texel, so it does not shimmer.
mediump float dither(vec2 texel) {
    return (fract(dot(texel, vec2(0.7548777, 0.5698403))) - 0.5) / 255.0;
}

#endif
