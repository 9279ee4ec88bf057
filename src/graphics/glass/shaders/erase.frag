// Wipes last frame's glass from under a pane that is blended.
#version 450

layout(location = 0) out vec4 colour;

void main() {
    colour = vec4(0.0);
}
