// OpenXR with its Vulkan binding: checked results, owned handles, and its types as ours.
#pragma once

#include <optional>

#include "graphics/gpu/vulkan.h"

#define XR_USE_GRAPHICS_API_VULKAN
#include <openxr/openxr.h>
#include <openxr/openxr_platform.h>

#include "core/base/error.h"
#include "core/base/math.h"

namespace fl::xr {

// The runtime or the headset has gone. Not a failure of ours: the program ends in the usual way.
class Lost : public Error {
public:
    using Error::Error;
};

// The runtime has no headset.
class Absent : public Error {
public:
    using Error::Error;
};

// Throws Lost, Absent or Error unless `result` is a success.
void check(XrResult result, const char* action);

// OpenXR's count-then-fill pattern. `blank` has the type field that each item needs.
template <typename Item, typename Query, typename... Args>
std::vector<Item> enumerate(const char* action, Item blank, Query query, Args... args) {
    uint32_t count = 0;
    check(query(args..., 0, &count, nullptr), action);
    std::vector<Item> items(count, blank);
    check(query(args..., count, &count, items.data()), action);
    items.resize(count);
    return items;
}

// Owns a handle, and converts to it.
template <typename Handle, XrResult (*Destroy)(Handle)>
class Owned {
public:
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { reset(); }

    operator Handle() const { return handle_; }

    // For the xrCreate call to fill. What it held is destroyed.
    Handle* out() {
        reset();
        return &handle_;
    }

private:
    void reset() {
        if (handle_ != XR_NULL_HANDLE) Destroy(std::exchange(handle_, XR_NULL_HANDLE));
    }

    Handle handle_ = XR_NULL_HANDLE;
};

using Space = Owned<XrSpace, xrDestroySpace>;

Pose toPose(const XrPosef& pose);
XrPosef toXr(const Pose& pose);

// Empty while `space` is not tracked.
std::optional<Pose> locate(XrSpace space, XrSpace base, XrTime time);

}  // namespace fl::xr
