#version 460
// Two triangles over the whole view, at infinity. They need no clipping: see needsViewFlush in pipelines.h.

void main() {
    int corner = gl_VertexIndex % 3 + gl_VertexIndex / 3;
    gl_Position = vec4(vec2(corner & 1, corner >> 1) * 2 - 1, 0, 1);
}
