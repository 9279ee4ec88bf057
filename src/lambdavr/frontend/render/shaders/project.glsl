// From the map to the eye that is being drawn.

// See needsViewFlush in pipelines.h.
layout(constant_id = 3) const bool kViewFlush = false;

bool isViewFlush() {
    return kViewFlush && (gl_InstanceIndex & 1) != 0;
}

// A `depthScale` over 1 wins depth tests as if the point were that many times nearer. It does not move.
vec4 project(vec3 point, float depthScale) {
    if (isViewFlush()) return vec4(0, 0, 0.5, 1);
    vec4 clip = frame.clipFromMap[gl_ViewIndex] * vec4(point, 1);
    clip.z *= depthScale;
    return clip;
}

vec3 fromEye(vec3 point) {
    return point - frame.eyePosition[gl_ViewIndex].xyz;
}
