// One triangle over the whole room map, with each point's longitude and latitude.
#version 450

layout(location = 0) out vec2 angles;

void main() {
    const float kPi = 3.14159265;
    vec2 clip = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 4.0 - 1.0;
    angles = clip * vec2(kPi, -0.5 * kPi);
    gl_Position = vec4(clip, 0.0, 1.0);
}
