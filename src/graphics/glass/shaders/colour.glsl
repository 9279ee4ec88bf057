// sRGB and luminance.
#ifndef COLOUR_GLSL
#define COLOUR_GLSL

#include "common.glsl"

mediump float luminance(mediump vec3 linear) {
    return dot(linear, vec3(0.2126, 0.7152, 0.0722));
}

mediump vec3 toLinear(mediump vec3 srgb) {
    return mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92, lessThan(srgb, vec3(0.04045)));
}

mediump vec3 toSrgb(mediump vec3 linear) {
    linear = clamp(linear, 0.0, 1.0);
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, linear * 12.92,
               lessThan(linear, vec3(0.0031308)));
}

#endif
