// The room when there is no level: a few soft lights in the dark, in linear light.
#version 450
precision highp float;
precision highp int;

layout(location = 0) in vec2 angles;
layout(location = 0) out mediump vec4 colour;

vec3 glow(vec2 where, vec2 spread, vec3 light) {
    vec2 away = (angles - where) / spread;
    return light * exp(-dot(away, away));
}

void main() {
    colour =
        vec4(vec3(0.012, 0.018, 0.040) + glow(vec2(-0.48, 0.28), vec2(0.34, 0.32), vec3(0.03, 0.13, 0.36)) +
                 glow(vec2(0.52, -0.34), vec2(0.30, 0.22), vec3(0.50, 0.13, 0.015)) +
                 glow(vec2(0.20, 0.30), vec2(0.35, 0.25), vec3(0.05, 0.025, 0.13)),
             1.0);
}
