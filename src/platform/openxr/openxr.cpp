#include "platform/openxr/openxr.h"

#include <openxr/openxr_reflection.h>

namespace fl::xr {
namespace {

// xrResultToString needs an instance, which is often the very thing that failed.
std::string nameOf(XrResult result) {
    switch (result) {
#define FL_RESULT_NAME(name, value) \
    case name: return #name;
        XR_LIST_ENUM_XrResult(FL_RESULT_NAME)
#undef FL_RESULT_NAME
    }
    return fl::format("XrResult {}", static_cast<int>(result));
}

}  // namespace

void check(XrResult result, const char* action) {
    if (XR_SUCCEEDED(result)) return;
    const std::string message = fl::format("OpenXR: {} failed: {}", action, nameOf(result));
    if (result == XR_ERROR_INSTANCE_LOST || result == XR_ERROR_SESSION_LOST) throw Lost(message);
    if (result == XR_ERROR_FORM_FACTOR_UNAVAILABLE || result == XR_ERROR_FORM_FACTOR_UNSUPPORTED)
        throw Absent(message);
    throw Error(message);
}

Pose toPose(const XrPosef& pose) {
    const auto& [q, p] = pose;
    return {Quat(q.w, q.x, q.y, q.z), Vec3(p.x, p.y, p.z)};
}

XrPosef toXr(const Pose& pose) {
    const auto& [q, p] = pose;
    return {{q.x, q.y, q.z, q.w}, {p.x, p.y, p.z}};
}

std::optional<Pose> locate(XrSpace space, XrSpace base, XrTime time) {
    constexpr XrSpaceLocationFlags kValid =
        XR_SPACE_LOCATION_ORIENTATION_VALID_BIT | XR_SPACE_LOCATION_POSITION_VALID_BIT;
    XrSpaceLocation location{.type = XR_TYPE_SPACE_LOCATION};
    check(xrLocateSpace(space, base, time, &location), "locating a space");
    if ((location.locationFlags & kValid) != kValid) return std::nullopt;
    return toPose(location.pose);
}

}  // namespace fl::xr
