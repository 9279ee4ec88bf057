#version 460

precision highp float;
precision highp int;

layout(location = 0) in mediump float darkness;

layout(location = 0) out mediump vec4 colour;

void main() {
    colour = vec4(0, 0, 0, smoothstep(0, 1, darkness));
}
