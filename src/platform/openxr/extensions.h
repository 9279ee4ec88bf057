// Extensions that the packaged OpenXR headers lack.
#pragma once

#include <openxr/openxr.h>

namespace fl::xr {

constexpr const char* kUserPresenceExtension = "XR_EXT_user_presence";
constexpr int32_t kUserPresenceChangedType = 1000470000;

struct UserPresenceChanged {
    int32_t type = kUserPresenceChangedType;
    const void* next = nullptr;
    XrSession session = XR_NULL_HANDLE;
    XrBool32 present = XR_TRUE;
};

// As Valve's OpenXR utilities for Unity declare it.
constexpr const char* kDeltaPoseExtension = "XR_VALVE_app_space_delta_pose";
constexpr const char* kSetDeltaPoseName = "xrSetAppSpaceDeltaPoseVALVE";

struct DeltaPoseInfo {
    int32_t type = 1000084000;
    const void* next = nullptr;
    uint64_t flags = 0;
    XrSpace space = XR_NULL_HANDLE;
    XrTime displayTime = 0;
    XrPosef delta{};
    float nearZ = 0;  // Both as for a layer's depth, or 0 if they are not known.
    float farZ = 0;
};
static_assert(sizeof(DeltaPoseInfo) == 80);

using SetDeltaPose = XrResult (*)(XrSession, const DeltaPoseInfo*);

}  // namespace fl::xr
