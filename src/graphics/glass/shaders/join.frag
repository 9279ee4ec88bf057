// A texel near where the cover's shapes meet. No patch follows the outline there, so it is shaded in full.
// joins.h explains the outline.
#version 450
#define JOIN
#include "material.glsl"

layout(location = 0) in vec2 position;
layout(location = 0) out mediump vec4 colour;

float turnBetween(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}

vec2 nearestOn(BorderPiece piece, vec2 point) {
    vec2 chord = piece.to - piece.from;
    float share = dot(point - piece.from, chord) / max(dot(chord, chord), 1e-6);
    if (piece.radius == 0.0) return piece.from + chord * clamp(share, 0.0, 1.0);

    vec2 spoke = point - piece.centre;
    bool onArc = turnBetween(piece.from - piece.centre, spoke) > 0.0 &&
                 turnBetween(spoke, piece.to - piece.centre) > 0.0;
    return onArc ? piece.centre + normalize(spoke) * piece.radius : share < 0.5 ? piece.from : piece.to;
}

void main() {
    vec2 point = pane.centre + position;
    vec2 toBorder = vec2(1e4, 0.0);
    for (uint index = 0u; index < pane.borderPieces; ++index) {
        vec2 toPiece = nearestOn(pane.border[index], point) - point;
        if (dot(toPiece, toPiece) < dot(toBorder, toBorder)) toBorder = toPiece;
    }

    // The shapes' bezels may differ in width, and one gives way to the other.
    float deepest = -1e4;
    float deepestInShadow = -1e4;
    vec2 bezels = vec2(0.0);  // Their weighted sum, and the weights'.
    for (uint left = pane.joined; left != 0u; left &= left - 1u) {
        Backer shape = view.backers[findLSB(left)];
        float depth = depthInside(point - shape.centre, shape.halfSize, shape.radius);
        vec2 undropped = point - vec2(0.0, pane.contactDrop);
        deepest = max(deepest, depth);
        deepestInShadow =
            max(deepestInShadow, depthInside(undropped - shape.centre, shape.halfSize, shape.radius));
        bezels += vec2(shape.bezel, 1.0) * (smoothstep(-2.0 * kFilletPx, shape.bezel, depth) + 1e-6);
    }
    float inside = deepest > -kFilletPx ? length(toBorder) - kFilletPx : deepest;

    mediump float edge = edgeAt(inside);
    colour = vec4(0.0, 0.0, 0.0, contactShadow(deepestInShadow) * (1.0 - edge));
    if (edge > 0.0) {
        Spot spot = Spot(position, max(inside, 0.0), normalize(toBorder));
        colour += premultiplied(materialAt(spot, bezels.x / bezels.y), edge);
    }
}
