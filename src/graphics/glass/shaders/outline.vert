// The only mesh: two triangle strips that share their vertices. The first 34 make a ring that encloses the
// band from `inset` inside a rounded rectangle to `outset` outside it; the next 16 fill the ring's hole.
#version 450
#include "common.glsl"

layout(location = 0) out vec2 position;  // From the centre.

invariant gl_Position;

const int kRingVertices = 34;

// Four vertices to a corner, at 11.25 + 22.5 n degrees. The other two are these with x and y swapped.
const vec2 kNear = vec2(0.98078528, 0.19509032);
const vec2 kFar = vec2(0.83146961, 0.55557023);

void main() {
    int zigzag = gl_VertexIndex - kRingVertices;
    bool outer = zigzag < 0 && (gl_VertexIndex & 1) == 0;
    int around = zigzag < 0          ? (gl_VertexIndex >> 1) & 15
                 : (zigzag & 1) == 0 ? zigzag >> 1
                                     : 15 - (zigzag >> 1);

    // Mirror the first quadrant into the others.
    vec2 mirror = vec2(around >= 4 && around < 12 ? -1.0 : 1.0, around >= 8 ? -1.0 : 1.0);
    int nth = (around & 4) == 0 ? around & 3 : 3 - (around & 3);
    vec2 direction = nth == 0 || nth == 3 ? kNear : kFar;
    if (nth >= 2) direction = direction.yx;

    float rounding = outer ? outline.radius : max(outline.radius, outline.inset);
    float reach = outer ? (rounding + outline.outset) / kNear.x : rounding - outline.inset;
    position = (outline.halfSize - rounding + direction * reach) * mirror;

    vec2 texel = outline.centreTexel + position * outline.texelsPerUnit;
    gl_Position = vec4(texel * outline.clipPerTexel - 1.0, 0.0, 1.0);
}
