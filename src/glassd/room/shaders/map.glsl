// A texel of the measured map holds a colour times the weight of the evidence for it, and that weight.
// Blending a sighting over it is then a moving average in which the first sighting counts in full.

precision highp float;
precision highp int;

// Constants in map.cpp.
layout(push_constant) uniform Update {
    mat3x4 pictureFromDirection;
    vec3 light;  // Colours are kept as under a light of 1, so a change of light leaves them alone.
    float weight;
};

// One sighting is enough.
const float kKnownWeight = 0.4;

mediump float knowledgeOf(mediump vec4 measured) {
    return min(measured.a / kKnownWeight, 1.0);
}

mediump vec3 colourOf(mediump vec4 measured) {
    return measured.rgb / max(measured.a, 1e-4);  // The least that fp16 holds at full precision is 6e-5.
}
