// Wraps one eye's picture of the level onto the room map. Beyond the picture, its edges go on.
#version 450
precision highp float;
precision highp int;

layout(set = 0, binding = 0) uniform mediump sampler2D picture;

layout(push_constant) uniform View {
    mat4 panelToEye;
    vec4 tangents;  // Left, up, right, down.
}
view;

layout(location = 0) in vec2 angles;
layout(location = 0) out mediump vec4 colour;

void main() {
    vec3 direction = vec3(sin(angles.x) * cos(angles.y), sin(angles.y), -cos(angles.x) * cos(angles.y));
    vec3 seen = mat3(view.panelToEye) * direction;
    vec2 uv = (seen.xy / max(-seen.z, 0.05) - view.tangents.xy) / (view.tangents.zw - view.tangents.xy);

    // Not the very edge, which the headset's hidden-area mask leaves black.
    vec2 fromMiddle = uv - 0.5;
    uv = 0.5 + fromMiddle * min(1.0, 0.47 / max(length(fromMiddle), 0.001));
    colour = vec4(pow(textureLod(picture, uv, 0.0).rgb, vec3(2.2)), 1.0);
}
