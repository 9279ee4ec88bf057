#version 450
// Guesses the colour of one sector of one row, for wherever the room has not been seen.

#include "map.glsl"

layout(set = 0, binding = 0) uniform mediump sampler2D measured;

layout(location = 0) in vec2 place;
layout(location = 0) out mediump vec4 guess;

const int kSectors = 32;
const mediump vec3 kEmptyRoom = vec3(0.06, 0.06, 0.065);

// The mips are the "push" of push-pull (Gortler et al., "The Lumigraph"). This is the "pull".
mediump vec3 fromAllAround() {
    mediump vec4 whole = textureLod(measured, place, 10.0);
    mediump vec3 colour = whole.a > 1e-4 ? colourOf(whole) : kEmptyRoom;
    for (float mip = 9.0; mip >= 4.0; --mip) {
        mediump vec4 here = textureLod(measured, place, mip);
        colour = mix(colour, colourOf(here), knowledgeOf(here));
    }
    return colour;
}

// A sector is eight texels of mip 2 wide: four taps, each between two of them.
mediump vec4 sector(int offset) {
    mediump vec4 sum = vec4(0.0);
    for (float tap = -0.375; tap < 0.5; tap += 0.25) {
        sum += textureLod(measured, place + vec2((float(offset) + tap) / float(kSectors), 0.0), 2.0);
    }
    return sum / 4.0;
}

// The nearest known colour in one direction, and how many sectors away it is; kSectors if there is none.
mediump vec4 nearestKnown(int direction) {
    for (int distance = 0; distance < kSectors; ++distance) {
        mediump vec4 found = sector(distance * direction);
        if (knowledgeOf(found) > 0.15) return vec4(colourOf(found), distance);
    }
    return vec4(0.0, 0.0, 0.0, kSectors);
}

// Rooms are mostly horizontal structure, so a gap continues what is beside it at the same height.
void main() {
    mediump vec3 colour = fromAllAround();
    mediump vec4 left = nearestKnown(-1);
    if (left.a < float(kSectors)) {
        mediump vec4 right = nearestKnown(1);
        colour = mix(colour, mix(left.rgb, right.rgb, left.a / max(left.a + right.a, 1.0)), 0.75);
    }
    guess = vec4(colour, 1.0);
}
