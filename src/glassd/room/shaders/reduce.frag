#version 450
// A quarter of the headset's view each way. It takes the mean of the same encoded pixels as reduce() does on
// the CPU, which a filtered tap of an sRGB image would not.

precision highp float;
precision highp int;

layout(set = 0, binding = 0) uniform mediump sampler2D view;

// Constants in shared_view.cpp.
layout(push_constant) uniform View {
    ivec2 first;
    ivec2 direction;
    bool decoded;
};

layout(location = 0) in vec2 place;
layout(location = 0) out mediump vec4 mean;

mediump vec3 encoded(mediump vec3 linear) {
    return mix(1.055 * pow(linear, vec3(1.0 / 2.4)) - 0.055, linear * 12.92,
               lessThan(linear, vec3(0.0031308)));
}

void main() {
    mediump vec3 sum = vec3(0.0);
    for (int tap = 0; tap < 8; ++tap) {
        ivec2 pixel = ivec2(gl_FragCoord.xy) * 4 + ivec2(tap & 3, 1 + (tap >> 2));
        mediump vec3 colour = texelFetch(view, first + pixel * direction, 0).rgb;
        sum += decoded ? encoded(colour) : colour;
    }
    mean = vec4(sum / 8.0, 1.0);
}
