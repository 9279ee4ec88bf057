// ViewBlock and PaneBlock of uniforms.h, which explains the members.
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
};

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
    vec2 backdropOrigin;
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
    uint rivals;
    uvec2 sees;
    uint ownIndex;
}
pane;

#endif
