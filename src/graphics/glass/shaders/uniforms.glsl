// ViewBlock, PaneBlock and JoinBlock of uniforms.h, which explains the members.
#ifndef UNIFORMS_GLSL
#define UNIFORMS_GLSL

#include "common.glsl"

struct Backer {
    vec2 centre;
    vec2 halfSize;
    vec2 faceCentre;
    vec2 faceDensity;
    vec3 flatColour;
    float opacity;
    float radius;
    int layer;
    float bezel;
};

struct BorderPiece {
    vec2 from;
    vec2 to;
    vec2 centre;
    float radius;
};

const float kFilletPx = 20.0;
const int kMaxBorderPieces = 64;
const int kMaxBackers = 56;
const float kMaxBackerBlurPx = 120.0;

layout(set = 0, binding = 0) uniform View {
    mat3 toWorld;
    vec3 eye;
    float coverDepth;
    vec3 roomCentre;
    float roomRadius;
    vec3 light;
    float mipBias;
    vec3 neutral;
    float mapTexelPx;
    vec2 metresPerPx;
    vec2 lightAcross;
    Backer backers[kMaxBackers];
}
view;

layout(set = 0, binding = 1) uniform Pane {
    vec2 centre;
    float depth;
    float coverage;

    vec2 faceCentre;
    vec2 faceDensity;
    vec2 rimOrigin;
    vec2 rimDensity;
    vec2 halfSize;
    float radius;
    float band;
    float cornerColumns;
    float rimRows;
    float bezel;
    float darkWidth;

    vec4 colourTint;
    vec4 fill;
    vec2 sheenSlope;
    float sheenOffset;
    float brightness;

    float tint;
    float frost;
    float bandFrost;
    float keep;
    float clarity;
    float dim;
    float legibility;
    float lens;
    float dispersion;
    float lensSteepness;
    float lightSteepness;
    float specular;
    float gloss;
    float lip;
    float fresnel;
    float sheen;
    float dark;
    float occlusion;

    float contactShadow;
    float contactDrop;
    float contactBlur;
    uint joined;
    uvec2 sees;
    uint borderPieces;
#ifdef JOIN
    BorderPiece border[kMaxBorderPieces];
#endif
}
pane;

// The share of a texel that is glass, if its centre is `inside` px inside the outline.
mediump float edgeAt(float inside) {
    return clamp(0.5 + inside * outline.texelsPerUnit, 0.0, 1.0);
}

mediump vec4 premultiplied(mediump vec3 glass, mediump float edge) {
    mediump float alpha = edge * pane.coverage;
    return vec4(min(glass + dither(gl_FragCoord.xy), 1.0) * alpha, alpha);
}

// `inside` is measured from the outline as dropped by `contactDrop`.
mediump float contactShadow(float inside) {
    mediump float near = 1.0 - smoothstep(-0.3 * pane.contactBlur, pane.contactBlur, -inside);
    return pane.contactShadow * near * near;
}

#endif
