// One quad for each Mark of atlas.h, a pixel larger than it for the antialiased edge.
#version 450

layout(push_constant) uniform Target {
    vec2 size;
}
target;

layout(location = 0) in vec4 centreAndHalfSize;
layout(location = 1) in vec4 markTexels;
layout(location = 2) in vec4 markColour;
layout(location = 3) in vec3 radiusOutlineAndTurn;

layout(location = 0) out vec2 fromCentre;
layout(location = 1) flat out vec4 shape;
layout(location = 2) flat out vec4 texels;
layout(location = 3) flat out vec4 tint;

void main() {
    vec2 halfSize = centreAndHalfSize.zw;
    fromCentre = (vec2(gl_VertexIndex & 1, gl_VertexIndex >> 1) * 2.0 - 1.0) * (halfSize + 1.0);
    shape = vec4(halfSize, radiusOutlineAndTurn.xy);
    texels = markTexels;
    tint = vec4(markColour.rgb, 1.0) * markColour.a;

    vec2 along = vec2(cos(radiusOutlineAndTurn.z), sin(radiusOutlineAndTurn.z));
    vec2 pixel = centreAndHalfSize.xy + along * fromCentre.x + vec2(-along.y, along.x) * fromCentre.y;
    gl_Position = vec4(pixel / target.size * 2.0 - 1.0, 0.0, 1.0);
}
