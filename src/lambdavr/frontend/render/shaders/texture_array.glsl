// The texture array that a draw reads. Its colours are premultiplied, so holes do not darken their edges.

layout(set = 2, binding = 0) uniform mediump sampler2DArray textureArray;

layout(constant_id = 1) const bool kMultisampled = false;

// The straight colour of a masked texel, and in alpha the share of the pixel that it covers.
mediump vec4 cutOut(mediump vec4 texel, vec2 uv) {
    const float kThreshold = 0.25;  // GoldSrc's.
    mediump vec3 colour = texel.rgb / max(texel.a, 1.0 / 255);
    if (!kMultisampled) {
        if (texel.a < kThreshold) discard;
        return vec4(colour, 1);
    }

    // Close up, an edge is one pixel wide. Far away, where bars are thinner than pixels, alpha is coverage.
    mediump float edge = clamp((texel.a - kThreshold) / max(fwidth(texel.a), 1.0 / 255) + 0.5, 0, 1);
    edge = min(edge, texel.a / kThreshold);  // Inside a hole there is no colour to show.
    vec2 texelsPerPixel = fwidth(uv) * textureSize(textureArray, 0).xy;
    mediump float far = clamp(max(texelsPerPixel.x, texelsPerPixel.y) - 1, 0, 1);
    return vec4(colour, mix(edge, texel.a, far));
}
