#version 450

layout(constant_id = 0) const bool kOpaque = false;  // The eyes' alpha means nothing.
layout(binding = 0) uniform sampler2D picture;

layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 colour;

// Four taps over the pixel keep small print whole when the picture is shown at a fraction of its size.
void main() {
    const vec2 across = dFdx(uv) * 0.25;
    const vec2 down = dFdy(uv) * 0.25;
    colour = 0.25 * (texture(picture, uv - across - down) + texture(picture, uv + across - down) +
                     texture(picture, uv - across + down) + texture(picture, uv + across + down));
    if (kOpaque) colour.a = 1;
}
