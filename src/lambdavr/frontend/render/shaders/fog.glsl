// What lies over a lit surface: fog, and the highlight of something that can be used.

#include "frame.glsl"

// From 0, which is clear, to 1. It goes by distance: by depth, it would shift as the head turns.
float fogAt(vec3 point) {
    float reach = distance(point, frame.headPosition);
    return 1 - clamp(frame.fogClearness - reach * frame.fogSlope, 0, 1) * exp(-reach * frame.fogDensity);
}

// `colour` is premultiplied. What only adds light fades to nothing.
mediump vec4 fogged(mediump vec4 colour, mediump float fog) {
    return vec4(mix(colour.rgb, frame.fogColour * colour.a, fog), colour.a);
}

mediump vec3 highlighted(mediump vec3 colour, mediump float coverage) {
    const mediump vec3 kAmber = vec3(1, 0.75, 0.25);
    return mix(colour, kAmber * coverage, draw.highlight * 0.25);
}
