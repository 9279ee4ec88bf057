#version 460

precision highp float;
precision highp int;

layout(location = 0) in mediump vec4 inside;

layout(location = 0) out mediump vec4 colour;

void main() {
    mediump vec4 fade = smoothstep(0, 1, inside);
    colour = vec4(0, 0, 0, fade.x * fade.y * fade.z * fade.w);
}
