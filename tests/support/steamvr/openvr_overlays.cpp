// The double's overlays: their making, places and properties.
#include <array>

#include "openvr_client.h"

namespace fl::test::openvr {
namespace {

struct Point {
    float x;
    float y;
};

int findOverlay(const char* key, uint64_t* handle) {
    const Call call;
    const FakeOverlay* overlay = call->find(key);
    *handle = overlay != nullptr ? overlay->handle : 0;
    return overlay != nullptr ? kNone : kUnknownOverlay;
}

int createOverlay(const char* key, const char* name, uint64_t* handle) {
    const Call call;
    if (std::strlen(key) >= 128 || std::strlen(name) >= 128) return kKeyTooLong;
    if (call->find(key) != nullptr) return kKeyInUse;
    *handle = call->add(key).handle;
    return kNone;
}

// Applies `change` to an overlay of the caller's.
template <typename Change>
int changeOverlay(uint64_t handle, const Change& change) {
    const Call call;
    FakeOverlay* overlay = call.ownOverlay(handle);
    if (overlay != nullptr) change(call, *overlay);
    return overlay != nullptr ? kNone : kInvalidHandle;
}

int destroyOverlay(uint64_t handle) {
    client.recent.erase(handle);
    return changeOverlay(handle, [](const Call&, FakeOverlay& overlay) { overlay = {}; });
}

const char* errorName(int error) {
    return error == kKeyInUse ? "VROverlayError_KeyInUse" : "VROverlayError_Other";
}

int setFlag(uint64_t handle, uint32_t flag, bool on) {
    return changeOverlay(handle, [&](const Call&, FakeOverlay& overlay) {
        overlay.flags = on ? overlay.flags | flag : overlay.flags & ~flag;
    });
}

// Calls `read` with anybody's overlay.
template <typename Read>
int readOverlay(uint64_t handle, const Read& read) {
    const Call call;
    const FakeOverlay* overlay = call.overlay(handle);
    if (overlay != nullptr) read(*overlay);
    return overlay != nullptr ? kNone : kInvalidHandle;
}

template <typename Value, Value FakeOverlay::* Member>
int get(uint64_t handle, Value* value) {
    return readOverlay(handle, [&](const FakeOverlay& overlay) { *value = overlay.*Member; });
}

template <typename Value, Value FakeOverlay::* Member>
int set(uint64_t handle, Value value) {
    return changeOverlay(handle, [&](const Call&, FakeOverlay& overlay) { overlay.*Member = value; });
}

template <bool Visible>
int setVisible(uint64_t handle) {
    return set<bool, &FakeOverlay::visible>(handle, Visible);
}

int getBounds(uint64_t handle, std::array<float, 4>* bounds) {
    return readOverlay(handle, [&](const FakeOverlay&) { *bounds = {0, 0, 1, 1}; });
}

int getTextureSize(uint64_t handle, uint32_t* width, uint32_t* height) {
    return readOverlay(handle, [&](const FakeOverlay& overlay) {
        *width = overlay.textureSize[0];
        *height = overlay.textureSize[1];
    });
}

int getTransformType(uint64_t handle, int* type) {
    return readOverlay(handle,
                       [&](const FakeOverlay& overlay) { *type = overlay.carrier == kNoDevice ? 0 : 1; });
}

// Every device lies at the origin.
int getRelativeTransform(uint64_t handle, uint32_t* device, Matrix* matrix) {
    return readOverlay(handle, [&](const FakeOverlay& overlay) {
        *device = overlay.carrier;
        *matrix = placed(overlay.centre, overlay.yaw);
    });
}

int setRelativeTransform(uint64_t handle, uint32_t device, const Matrix* matrix) {
    return changeOverlay(handle, [&](const Call&, FakeOverlay& overlay) {
        overlay.carrier = device;
        overlay.transform = fieldAt<std::array<float, 12>>(matrix, 0);
    });
}

int setAbsoluteTransform(uint64_t handle, int space, const Matrix* matrix) {
    Call().require(space == 1, "overlays are placed in standing space");
    return setRelativeTransform(handle, kNoDevice, matrix);
}

int setWidth(uint64_t handle, float metres) {
    return changeOverlay(handle, [&](const Call&, FakeOverlay& overlay) { overlay.metres[0] = metres; });
}

int setMouseScale(uint64_t handle, const Point* scale) {
    return changeOverlay(handle, [&](const Call& call, FakeOverlay& overlay) {
        const float eyes = static_cast<float>(overlay.textureSize[0]) / scale->x;
        call.require((eyes == 1 || eyes == 2) && scale->y == static_cast<float>(overlay.textureSize[1]),
                     "the mouse scale is one eye of the texture on show");
        overlay.mouseScale = {scale->x, scale->y};
    });
}

int getMouseScale(uint64_t handle, Point* scale) {
    return readOverlay(
        handle, [&](const FakeOverlay& overlay) { *scale = {overlay.mouseScale[0], overlay.mouseScale[1]}; });
}

bool isVisible(uint64_t handle) {
    const Call call;
    const FakeOverlay* overlay = call.overlay(handle);
    return overlay != nullptr && overlay->visible;
}

int locateInOverlay(uint64_t handle, int space, Point point, Matrix* matrix) {
    const Call call;
    call.require(space == 1, "overlays are located in standing space");
    const FakeOverlay* overlay = call.overlay(handle);
    if (overlay == nullptr) return kInvalidHandle;
    const float right = (point.x / overlay->mouseScale[0] - 0.5f) * overlay->metres[0];
    const float up = (point.y / overlay->mouseScale[1] - 0.5f) * overlay->metres[1];
    const auto [x, y, z] = overlay->visible ? overlay->centre : std::array<float, 3>{};
    *matrix = placed({x + right * std::cos(overlay->yaw), y + up, z - right * std::sin(overlay->yaw)},
                     overlay->yaw);
    return kNone;
}

bool hangs() {
    const Call call;
    return call->hanging = call->hangs;
}

bool isDashboardVisible() {
    while (hangs()) ::usleep(10'000);
    const Call call;
    ++call->dashboardQueries;
    return call->dashboard;
}

}  // namespace

Table overlayTable(std::string_view name) {
    if (name == "IVROverlay_028") {
        return tableOf(82, {{0, findOverlay},
                            {1, createOverlay},
                            {3, destroyOverlay},
                            {8, errorName},
                            {11, setFlag},
                            {13, get<uint32_t, &FakeOverlay::flags>},
                            {16, set<float, &FakeOverlay::alpha>},
                            {17, get<float, &FakeOverlay::alpha>},
                            {18, set<float, &FakeOverlay::texelAspect>},
                            {19, get<float, &FakeOverlay::texelAspect>},
                            {20, set<uint32_t, &FakeOverlay::sortOrder>},
                            {21, get<uint32_t, &FakeOverlay::sortOrder>},
                            {22, setWidth},
                            {24, set<float, &FakeOverlay::curvature>},
                            {25, get<float, &FakeOverlay::curvature>},
                            {26, set<float, &FakeOverlay::pitch>},
                            {27, get<float, &FakeOverlay::pitch>},
                            {31, getBounds},
                            {32, getTransformType},
                            {33, setAbsoluteTransform},
                            {35, setRelativeTransform},
                            {36, getRelativeTransform},
                            {43, setVisible<true>},
                            {44, setVisible<false>},
                            {45, isVisible},
                            {46, locateInOverlay},
                            {51, getMouseScale},
                            {52, setMouseScale},
                            {60, setTexture},
                            {66, getTextureSize},
                            {68, isDashboardVisible}});
    }
    return {};
}

}  // namespace fl::test::openvr
