#version 450

layout(push_constant) uniform Layer {
    mat4 clipFromCorner;
};

layout(location = 0) out vec2 uv;

void main() {
    uv = vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1);
    gl_Position = clipFromCorner * vec4(uv.x - 0.5, 0.5 - uv.y, 0, 1);
}
