// Fog goes by the distance from the head. By depth, as on a screen, it would shift as the head turns.

#include "frame.glsl"

// From 0, which is clear, to 1.
float fogAt(vec3 point) {
    float reach = distance(point, frame.headPosition);
    return 1 - clamp(frame.fogClearness - reach * frame.fogSlope, 0, 1) * exp(-reach * frame.fogDensity);
}

// `colour` is premultiplied. What only adds light fades to nothing.
mediump vec4 fogged(mediump vec4 colour, mediump float fog) {
    return vec4(mix(colour.rgb, frame.fogColour * colour.a, fog), colour.a);
}
