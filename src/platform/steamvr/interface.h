// The little of OpenVR's C interface that we call. It is declared here because no packaged header has the
// versions that the Steam Frame serves. Slots move between versions, so names are matched exactly.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

namespace fl::steamvr {

using OverlayHandle = uint64_t;  // 0 is none.

enum class Application : int32_t { Overlay = 2, Background = 3, Utility = 4 };
enum class OverlayError : int32_t { None = 0, UnknownOverlay = 10, InvalidHandle = 11 };

constexpr int32_t kStandingSpace = 1;
constexpr uint32_t kQuitEvent = 700;
constexpr int32_t kStandby = 3;  // A device's level of activity.
constexpr int32_t kDeviceRelativeTransform = 1;
constexpr uint32_t kSideBySideFlag = 1u << 10;
constexpr uint32_t kCrossedSideBySideFlag = 1u << 11;
constexpr uint32_t kVisibleInDashboardFlag = 1u << 15;
constexpr uint32_t kPremultipliedFlag = 1u << 21;

struct RawMatrix {
    float rows[3][4];  // The translation is last.
};

struct RawVector2 {
    float x;
    float y;
};

struct RawPose {
    RawMatrix matrix;
    float velocities[6];
    int32_t result;
    bool valid;
    bool connected;
};
static_assert(sizeof(RawPose) == 80 && offsetof(RawPose, valid) == 76);

struct RawEvent {
    uint32_t type;
    uint32_t details[14];
};
static_assert(sizeof(RawEvent) == 60);

struct RawTexture {
    const uint64_t* shared = nullptr;
    int32_t type = 8;         // A shared texture's handle.
    int32_t colourSpace = 1;  // Gamma.
};
static_assert(sizeof(RawTexture) == 16);

struct RawBounds {
    RawVector2 first{0, 0};
    RawVector2 last{1, 1};
};

// Vulkan's handles, without its header.
struct RawVulkanDevice {
    void* instance;
    void* device;
    void* physicalDevice;
    void* queue;
    uint32_t queueFamily;
};

struct RawNativeDevice {
    RawVulkanDevice* device;
    int32_t type = 1;  // Vulkan.
};

struct RawVulkanImage {
    void* image;
    void* owners[4];
    uint32_t queueFamily;
    uint32_t width;
    uint32_t height;
    uint32_t format;
    uint32_t samples;
};
static_assert(sizeof(RawVulkanImage) == 64 && offsetof(RawVulkanImage, width) == 44);

struct RawOverlayView {
    OverlayHandle overlay = 0;
    const RawVulkanImage* image = nullptr;
    int32_t type = 0;
    int32_t colourSpace = 0;
    RawBounds bounds;
};
static_assert(sizeof(RawOverlayView) == 40);

struct RawDmabuf {
    struct Plane {
        uint32_t offset;
        uint32_t rowBytes;
        int32_t descriptor;
    };

    void* next = nullptr;
    uint32_t width = 0;
    uint32_t height = 0;
    uint32_t depth = 1;
    uint32_t mips = 1;
    uint32_t layers = 1;
    uint32_t samples = 1;
    uint32_t format = 0x34324241;  // DRM's ABGR8888: the bytes are R, G, B, A.
    uint64_t modifier = 0;         // Linear.
    uint32_t planeCount = 1;
    Plane planes[4]{};
};
static_assert(sizeof(RawDmabuf) == 104 && offsetof(RawDmabuf, modifier) == 40 &&
              offsetof(RawDmabuf, planes) == 52);

// A place in a table of functions, and the type of the function there.
template <typename Signature>
struct Slot {
    size_t index;
};

class Table {
public:
    explicit Table(void* const* functions = nullptr) : functions_(functions) {}

    explicit operator bool() const { return functions_ != nullptr; }

    template <typename Signature>
    Signature* operator[](Slot<Signature> slot) const {
        return reinterpret_cast<Signature*>(functions_[slot.index]);
    }

private:
    void* const* functions_;
};

struct SystemVersion {
    const char* name;
    Slot<RawMatrix(int32_t eye)> eyeToHead;
    Slot<bool(float* seconds, uint64_t* count)> timeSinceVsync;
    Slot<void(int32_t space, float secondsAhead, RawPose*, uint32_t count)> devicePoses;
    Slot<int32_t(uint32_t device)> activityLevel;
    Slot<bool(RawEvent*, uint32_t bytes)> pollEvent;
    Slot<void()> acknowledgeQuit;
};

// Each writes names with spaces between them, and returns the bytes that they need.
struct CompositorVersion {
    const char* name;
    Slot<uint32_t(char* names, uint32_t bytes)> instanceExtensions;
    Slot<uint32_t(void* physicalDevice, char* names, uint32_t bytes)> deviceExtensions;
};

// The newest first, which in each list is the Steam Frame's.
inline constexpr std::array kSystemVersions{SystemVersion{"IVRSystem_026", {5}, {6}, {12}, {16}, {30}, {47}},
                                            SystemVersion{"IVRSystem_023", {4}, {5}, {11}, {15}, {29}, {44}},
                                            SystemVersion{"IVRSystem_022", {4}, {5}, {11}, {15}, {29}, {43}}};
inline constexpr std::array kCompositorVersions{CompositorVersion{"IVRCompositor_029", {41}, {42}},
                                                CompositorVersion{"IVRCompositor_028", {40}, {41}}};
inline constexpr std::array kOverlayVersions{"IVROverlay_028"};
inline constexpr std::array kResourceVersions{"IVRIPCResourceManagerClient_003",
                                              "IVRIPCResourceManagerClient_001"};
constexpr const char* kOverlayViewVersion = "IVROverlayView_003";
constexpr const char* kHeadsetViewVersion = "IVRHeadsetView_001";
constexpr const char* kSettingsVersion = "IVRSettings_003";

constexpr Slot<void(const char* section, const char* key, int32_t value, int32_t* error)> kSetInteger{2};

constexpr Slot<OverlayError(const char* key, OverlayHandle*)> kFindOverlay{0};
constexpr Slot<OverlayError(const char* key, const char* name, OverlayHandle*)> kCreateOverlay{1};
constexpr Slot<OverlayError(OverlayHandle)> kDestroyOverlay{3};
constexpr Slot<const char*(OverlayError)> kOverlayErrorName{8};
constexpr Slot<OverlayError(OverlayHandle, uint32_t flag, bool)> kSetOverlayFlag{11};
constexpr Slot<OverlayError(OverlayHandle, uint32_t* flags)> kGetOverlayFlags{13};
constexpr Slot<OverlayError(OverlayHandle, float)> kSetOverlayAlpha{16};
constexpr Slot<OverlayError(OverlayHandle, float*)> kGetOverlayAlpha{17};
constexpr Slot<OverlayError(OverlayHandle, float)> kSetTexelAspect{18};
constexpr Slot<OverlayError(OverlayHandle, float*)> kGetTexelAspect{19};
constexpr Slot<OverlayError(OverlayHandle, uint32_t)> kSetSortOrder{20};
constexpr Slot<OverlayError(OverlayHandle, uint32_t*)> kGetSortOrder{21};
constexpr Slot<OverlayError(OverlayHandle, float metres)> kSetOverlayWidth{22};
constexpr Slot<OverlayError(OverlayHandle, float)> kSetCurvature{24};
constexpr Slot<OverlayError(OverlayHandle, float*)> kGetCurvature{25};
constexpr Slot<OverlayError(OverlayHandle, float radians)> kSetPreCurvePitch{26};
constexpr Slot<OverlayError(OverlayHandle, float* radians)> kGetPreCurvePitch{27};
constexpr Slot<OverlayError(OverlayHandle, RawBounds*)> kGetTextureBounds{31};
constexpr Slot<OverlayError(OverlayHandle, int32_t*)> kGetTransformType{32};
constexpr Slot<OverlayError(OverlayHandle, int32_t space, const RawMatrix*)> kSetAbsoluteTransform{33};
constexpr Slot<OverlayError(OverlayHandle, uint32_t device, const RawMatrix*)> kSetRelativeTransform{35};
constexpr Slot<OverlayError(OverlayHandle, uint32_t* device, RawMatrix*)> kGetRelativeTransform{36};
constexpr Slot<OverlayError(OverlayHandle)> kShowOverlay{43};
constexpr Slot<OverlayError(OverlayHandle)> kHideOverlay{44};
constexpr Slot<bool(OverlayHandle)> kIsOverlayVisible{45};
constexpr Slot<OverlayError(OverlayHandle, int32_t space, RawVector2, RawMatrix*)> kLocateInOverlay{46};
constexpr Slot<OverlayError(OverlayHandle, RawVector2*)> kGetMouseScale{51};
constexpr Slot<OverlayError(OverlayHandle, const RawVector2*)> kSetMouseScale{52};
constexpr Slot<OverlayError(OverlayHandle, const RawTexture*)> kSetOverlayTexture{60};
constexpr Slot<OverlayError(OverlayHandle, uint32_t* width, uint32_t* height)> kGetTextureSize{66};
constexpr Slot<bool()> kIsDashboardVisible{68};

constexpr Slot<OverlayError(OverlayHandle, RawNativeDevice*, RawOverlayView*, uint32_t bytes)> kAcquireView{
    0};
constexpr Slot<OverlayError(RawOverlayView*)> kReleaseView{1};

constexpr Slot<int32_t()> kGetHeadsetViewMode{3};  // The left eye, the right, or both.

constexpr Slot<bool(uint64_t shared)> kUnrefResource{4};
constexpr Slot<bool(Application, RawDmabuf*, uint64_t* shared)> kImportDmabuf{7};

}  // namespace fl::steamvr
