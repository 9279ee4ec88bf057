// A rounded rectangle or its outline, filled with a part of an atlas. Everything is premultiplied sRGB.
#version 450
precision highp float;
precision highp int;

layout(set = 0, binding = 0) uniform mediump sampler2D atlas;

layout(location = 0) in vec2 fromCentre;
layout(location = 1) flat in vec4 shape;  // Half its size, its radius, and its outline's width.
layout(location = 2) flat in vec4 texels;
layout(location = 3) flat in vec4 tint;

layout(location = 0) out mediump vec4 colour;

void main() {
    vec2 beyond = abs(fromCentre) - shape.xy + shape.z;
    float inside = shape.z - length(max(beyond, 0.0)) - min(max(beyond.x, beyond.y), 0.0);
    float depth = shape.w > 0.0 ? min(inside, shape.w - inside) : inside;

    vec2 texel = mix(texels.xy, texels.zw, 0.5 + 0.5 * fromCentre / shape.xy);
    vec2 uv = clamp(texel, texels.xy + 0.5, texels.zw - 0.5) / vec2(textureSize(atlas, 0));
    colour = textureLod(atlas, uv, 0.0) * tint * clamp(depth + 0.5, 0.0, 1.0);
}
