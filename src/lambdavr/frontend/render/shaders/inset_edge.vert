#version 460
// One strip round the border of the inset. The middle, whose alpha is 1 already, costs nothing.

const float kEdgeShare = 0.05;  // kInsetEdgeShare in inset.h.

layout(location = 0) out vec4 outInside;  // From each side, in widths of the edge.

void main() {
    int corner = gl_VertexIndex / 2;
    vec2 side = vec2((corner + 1) & 2, corner & 2) - 1;
    vec2 place = side * (1 - 2 * kEdgeShare * (gl_VertexIndex & 1));
    outInside = vec4(1 + place, 1 - place) / (2 * kEdgeShare);
    gl_Position = vec4(place, 0, 1);
}
