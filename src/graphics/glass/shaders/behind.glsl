// What a ray through the glass meets: other glass of the same surface, and then the room.
#ifndef BEHIND_GLSL
#define BEHIND_GLSL

#include "colour.glsl"
#include "uniforms.glsl"

layout(set = 1, binding = 0) uniform mediump sampler2D roomMap;
layout(set = 2, binding = 0) uniform mediump sampler2D firstLayer;
layout(set = 3, binding = 0) uniform mediump sampler2D secondLayer;

const float kPi = 3.14159265;

// How far a ray, given in the surface's frame, goes until it leaves the room's sphere. Negative if it has
// left.
float toWall(vec3 origin, vec3 ray) {
    vec3 start = origin - view.roomCentre;
    float along = dot(start, ray);
    return sqrt(max(along * along - dot(start, start) + view.roomRadius * view.roomRadius, 0.0)) - along;
}

vec2 mapCoordinates(vec3 onSphere) {
    vec3 direction = view.toWorld * (onSphere - view.roomCentre);
    return vec2(0.5 + atan(direction.x, -direction.z) / (2.0 * kPi),
                0.5 - asin(clamp(direction.y / view.roomRadius, -1.0, 1.0)) / kPi);
}

// Where in the map a ray meets the sphere.
vec2 mapCoordinates(vec3 origin, vec3 ray) {
    return mapCoordinates(origin + ray * toWall(origin, ray));
}

// The eye's line of sight through a point of the glass.
struct Sight {
    vec3 point;
    vec3 toEye;
    vec2 straight;  // In the map.
    vec3 start;     // Of rays that the glass bends or reflects.
};

// Glass may be farther away than the sphere. It still shows what is on the line of sight, as the passthrough
// around it does, so its rays start from a place on that line that has some room behind it.
Sight sightThrough(vec3 point) {
    float apart = distance(view.eye, point);
    vec3 toEye = (view.eye - point) / apart;
    float wall = toWall(view.eye, -toEye);
    return Sight(point, toEye, mapCoordinates(view.eye - toEye * wall),
                 view.eye - toEye * min(apart, 0.8 * wall));
}

mediump vec4 room(vec2 uv, float mip) {
    return textureLod(roomMap, uv, mip + view.mipBias);
}

// Four taps on a rotated grid hide the square texels of a small mip.
mediump vec3 frostedRoom(vec2 uv, float mip) {
    vec2 texel = exp2(mip) / vec2(1024.0, 512.0);
    vec2 first = vec2(0.5, 0.25) * texel;
    vec2 second = vec2(-0.25, 0.5) * texel;
    return 0.25 *
           (room(uv + first, mip) + room(uv - first, mip) + room(uv + second, mip) + room(uv - second, mip))
               .rgb;
}

// The px at which a ray meets the plane of the cover.
vec2 coverPoint(vec3 origin, vec3 ray) {
    return (origin.xy + ray.xy * max(origin.z - view.coverDepth, 0.0) / max(-ray.z, 0.05)) / view.metresPerPx;
}

// The share of a Gaussian blur of deviation `spread` that falls on a backer, near enough.
mediump float blurredCoverage(Backer backer, vec2 fromCentre, float spread) {
    float inside = depthInside(fromCentre, backer.halfSize, backer.radius);
    float narrow = min(backer.halfSize.x, backer.halfSize.y);
    float wide = max(backer.halfSize.x, backer.halfSize.y);
    mediump vec3 past = smoothstep(-2.1, 2.1, vec3(inside, inside - 2.0 * narrow, wide) / spread);
    return (past.x - past.y) * (2.0 * past.z - 1.0);
}

mediump vec3 faceOf(Backer backer, vec2 fromCentre) {
    vec2 texel =
        backer.faceCentre + clamp(fromCentre, -backer.halfSize, backer.halfSize) * backer.faceDensity;
    vec2 uv = texel * outline.uvPerPatchTexel;
    return backer.layer == 0 ? textureLod(firstLayer, uv, 0.0).rgb : textureLod(secondLayer, uv, 0.0).rgb;
}

mediump vec3 blurredColour(Backer backer, vec2 fromCentre, float spread) {
    if (backer.layer < 0) return backer.flatColour;
    vec2 first = vec2(1.26, 0.63) * spread;
    vec2 second = vec2(-first.y, first.x);
    return toLinear(0.25 * (faceOf(backer, fromCentre + first) + faceOf(backer, fromCentre - first) +
                            faceOf(backer, fromCentre + second) + faceOf(backer, fromCentre - second)));
}

// The glass behind `point`, premultiplied. Its faces are smooth already and its edges are blurred in closed
// form, so no copy of it and no mips are needed.
mediump vec4 glassBehind(vec2 point, float spread) {
    mediump vec4 sum = vec4(0.0);
    uvec2 left = pane.sees;
    while ((left.x | left.y) != 0u && sum.a < 0.998) {
        int index = left.y != 0u ? 32 + findMSB(left.y) : findMSB(left.x);
        left ^= index >= 32 ? uvec2(0u, 1u << (index - 32)) : uvec2(1u << index, 0u);

        Backer backer = view.backers[index];
        mediump float share =
            blurredCoverage(backer, point - backer.centre, spread) * backer.opacity * (1.0 - sum.a);
        if (share > 0.0) sum += vec4(blurredColour(backer, point - backer.centre, spread), 1.0) * share;
    }
    return sum;
}

#endif
