// Stands in for SteamVR's libopenvr_api.so. It shares no declaration with glassd, so that each checks the
// other, and it notes as an offence whatever Valve's header forbids or a compositor would show as a glitch.
#include <chrono>
#include <cmath>
#include <cstdio>
#include <cstring>
#include <deque>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include <linux/dma-buf.h>
#include <linux/magic.h>
#include <sys/ioctl.h>
#include <sys/vfs.h>

#include "view_image.h"
#include "world.h"

namespace fl::test {
namespace {

constexpr uint32_t kPremultiplied = 1u << 21;

enum OverlayError {
    kNone = 0,
    kUnknownOverlay = 10,
    kInvalidHandle = 11,
    kPermissionDenied = 12,
    kKeyTooLong = 15,
    kKeyInUse = 17
};

struct Matrix {
    float rows[3][4];
};

struct Point {
    float x;
    float y;
};

struct Import {
    int descriptor;
    uint32_t width;
    uint32_t height;
    uint32_t offset;
    uint32_t stride;
};

struct Submission {
    uint64_t texture;
    std::string pixels;
};

struct HeldView {
    std::optional<ViewImage> image;
    int serial = 0;
};

// A library with a C interface has nowhere else to keep its state.
struct Client {
    std::string folder;
    World* world = nullptr;
    std::map<uint64_t, Import> imports;
    std::map<uint64_t, std::deque<Submission>> recent;  // By overlay: the one on show, and the one before it.
    std::optional<ClientCommands> commands;
    std::map<const void*, HeldView> views;  // By the structure that they were acquired into.
} client;

void require(World& world, bool condition, std::string_view rule) {
    if (!condition && world.offence.view().empty()) world.offence = rule;
}

struct Call : LockedWorld {
    Call() : LockedWorld(*client.world) { require((*this)->connected, "calls need a connection"); }

    void require(bool condition, std::string_view rule) const { test::require(**this, condition, rule); }

    FakeOverlay* overlay(uint64_t handle) const {
        require(handle > 100 && handle <= (*this)->lastHandle,
                "an overlay's handle must have been given out");
        return handle != 0 ? (*this)->find(handle) : nullptr;
    }

    FakeOverlay* ownOverlay(uint64_t handle) const {
        FakeOverlay* found = overlay(handle);
        require(found == nullptr || !found->steams, "Steam's overlays must be left alone");
        return found;
    }
};

template <typename Value>
Value fieldAt(const void* structure, size_t offset) {
    Value value;
    std::memcpy(static_cast<void*>(&value), static_cast<const char*>(structure) + offset, sizeof(Value));
    return value;
}

double seconds() {
    return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count();
}

Matrix placed(std::array<float, 3> at, float yaw) {
    return {{{std::cos(yaw), 0, std::sin(yaw), at[0]},
             {0, 1, 0, at[1]},
             {-std::sin(yaw), 0, std::cos(yaw), at[2]}}};
}

Matrix eyeToHead(int eye) {
    Call().require(eye == 0 || eye == 1, "there are two eyes");
    return placed({eye == 0 ? -0.03f : 0.03f, 0, 0}, 0);
}

bool timeSinceVsync(float* since, uint64_t* count) {
    const Call call;
    const double refreshes = seconds() * call->displayHz;
    *count = static_cast<uint64_t>(refreshes);
    *since = static_cast<float>((refreshes - std::floor(refreshes)) / call->displayHz);
    return true;
}

void devicePoses(int space, float secondsAhead, char* poses, uint32_t count) {
    const Call call;
    call.require(space == 1 && secondsAhead >= 0 && secondsAhead <= 0.1f,
                 "poses are near, and in standing space");
    ++call->poseQueries;
    std::memset(poses, 0, size_t{80} * count);
    const float sway = call->headSways ? static_cast<float>(std::sin(seconds() * 3)) : 0;
    const auto [x, y, z] = call->head;
    const float rise = call->headSways ? static_cast<float>(std::cos(seconds() * 3)) : 0;
    const Matrix head = placed({x + 0.05f * sway, y + 0.05f * rise, z}, call->headYaw + 0.17f * sway);
    std::memcpy(poses, &head, sizeof(head));
    poses[76] = poses[77] = 1;
}

int activityLevel(uint32_t device) {
    const Call call;
    call.require(device == 0, "the headset is device 0");
    return call->asleep ? 3 : 1;
}

bool pollEvent(void* event, uint32_t bytes) {
    const Call call;
    call.require(bytes == 60, "an event has 60 bytes on Linux");
    const std::array<uint32_t, 15> quit{700};
    if (call->quitting) std::memcpy(event, quit.data(), sizeof(quit));
    return call->quitting;
}

void acknowledgeQuit() {
    Call()->quitAcknowledged = true;
}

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

std::string pixelsOf(const Import& image) {
    const size_t bytes = image.offset + size_t{image.stride} * image.height;
    void* memory = ::mmap(nullptr, bytes, PROT_READ, MAP_SHARED, image.descriptor, 0);
    dma_buf_sync sync{DMA_BUF_SYNC_START | DMA_BUF_SYNC_READ};
    ::ioctl(image.descriptor, DMA_BUF_IOCTL_SYNC, &sync);
    std::string pixels;
    for (size_t row = 0; row < image.height; ++row)
        pixels.append(static_cast<const char*>(memory) + image.offset + row * image.stride,
                      size_t{image.width} * 4);
    sync = {DMA_BUF_SYNC_END | DMA_BUF_SYNC_READ};
    ::ioctl(image.descriptor, DMA_BUF_IOCTL_SYNC, &sync);
    ::munmap(memory, bytes);
    return pixels;
}

int setTexture(uint64_t handle, const void* texture) {
    const Call call;
    FakeOverlay* overlay = call.ownOverlay(handle);
    if (overlay == nullptr) return kInvalidHandle;
    if (call->textureError != 0) return call->textureError;
    const auto shared = *fieldAt<const uint64_t*>(texture, 0);
    call.require(fieldAt<int>(texture, 8) == 8 && fieldAt<int>(texture, 12) == 1,
                 "a texture is a shared one, in gamma");
    call.require((overlay->flags & kPremultiplied) != 0, "glass is premultiplied");
    call.require(client.imports.contains(shared), "a texture must have been imported");
    const Import& image = client.imports.at(shared);

    // An unfinished texture also changes after it was submitted.
    std::deque<Submission>& recent = client.recent[handle];
    for (const Submission& earlier : recent) {
        const auto held = client.imports.find(earlier.texture);
        const bool compared = !earlier.pixels.empty() && held != client.imports.end();
        call.require(earlier.texture != shared && (!compared || pixelsOf(held->second) == earlier.pixels),
                     "the last two textures must not be written");
    }
    recent.push_front({shared, call->readsPixels ? pixelsOf(image) : ""});
    if (recent.size() > 2) recent.pop_back();

    if (call->readsPixels) {
        std::FILE* file =
            std::fopen((client.folder + "/" + overlay->key.letters.data() + ".pixels").c_str(), "w");
        std::fwrite(recent.front().pixels.data(), 1, recent.front().pixels.size(), file);
        std::fclose(file);
    }
    overlay->textureSize = {image.width, image.height};
    overlay->submittedAt = seconds();
    ++overlay->submissions;
    return kNone;
}

bool importDmabuf(int application, const void* attributes, uint64_t* shared) {
    const Call call;
    ++call->importsTried;
    const auto word = [&](size_t offset) { return fieldAt<uint32_t>(attributes, offset); };
    const Import image{fieldAt<int>(attributes, 60), word(8), word(12), word(52), word(56)};
    call.require(application == 2 && fieldAt<uint64_t>(attributes, 0) == 0,
                 "an import is an overlay's, with no pNext");
    call.require(word(16) == 1 && word(20) == 1 && word(24) == 1 && word(28) == 1,
                 "an import is one plain 2D image");
    call.require(std::memcmp(static_cast<const char*>(attributes) + 32, "AB24", 4) == 0 &&
                     fieldAt<uint64_t>(attributes, 40) == 0 && word(48) == 1,
                 "an import is one linear plane of ABGR8888");
    call.require(
        image.width > 0 && image.height > 0 && image.stride >= image.width * 4 &&
            ::lseek(image.descriptor, 0, SEEK_END) >= image.offset + int64_t{image.stride} * image.height,
        "an import's rows lie within its buffer");
    if (call->refusesImports) return false;

    struct statfs system{};
    call->realDmabufs = ::fstatfs(image.descriptor, &system) == 0 && system.f_type == DMA_BUF_MAGIC;
    *shared = ++call->lastHandle;
    client.imports.emplace(*shared, image).first->second.descriptor = ::dup(image.descriptor);
    ++call->importsHeld;
    return true;
}

bool unrefResource(uint64_t shared) {
    const Call call;
    call.require(client.imports.contains(shared), "a texture is released once");
    for (const auto& [handle, recent] : client.recent)
        call.require(recent.front().texture != shared, "the texture on show must not be released");
    ::close(client.imports.at(shared).descriptor);
    client.imports.erase(shared);
    --call->importsHeld;
    return true;
}

// VROverlayView_t.
struct OverlayView {
    uint64_t overlay;
    const void* texture;
    int type;
    int colourSpace;
    std::array<float, 4> bounds;
};

// The first acquisition has no image, as SteamVR draws the view only while somebody holds it.
int acquireView(uint64_t handle, const void* native, OverlayView* view, uint32_t bytes) {
    const Call call;
    const FakeOverlay* overlay = call.overlay(handle);
    if (overlay == nullptr) return kInvalidHandle;
    if (call->refusesView) return kPermissionDenied;
    const ClientDevice& device = *fieldAt<const ClientDevice*>(native, 0);
    call.require(overlay->key.view() == "system.HeadsetView" && bytes == 40 && fieldAt<int>(native, 8) == 1,
                 "only the headset's view is read, on a Vulkan device");
    if (!client.commands) {
        call.require(hasNeededExtension(device), "a view needs the extensions that the compositor names");
        client.commands.emplace(device);
    }

    ++call->viewsAcquired;
    const auto [entry, first] = client.views.try_emplace(view);
    call->viewsHeld = static_cast<int>(client.views.size());
    call.require(client.views.size() == 1, "a view must be released before another is acquired");
    *view = {.overlay = handle, .type = 2, .colourSpace = 1};
    if (first) return kNone;

    HeldView& held = entry->second;
    if (!held.image) held.image.emplace(*client.commands, call->viewSize);
    if (std::exchange(held.serial, call->viewSerial) != call->viewSerial)
        held.image->load(client.folder + "/view");
    if (!call->viewFrozen) held.image->flicker(call->viewsAcquired);
    view->texture = &held.image->description();
    view->bounds = {
        0, 0, static_cast<float>(call->viewSize[0]) / static_cast<float>(held.image->description().width), 1};
    return kNone;
}

int releaseView(const OverlayView* view) {
    const Call call;
    call.require(client.views.erase(view) == 1, "a view is released once");
    call->viewsHeld = static_cast<int>(client.views.size());
    return kNone;
}

int viewMode() {
    return Call()->viewEye;
}

uint32_t writeNames(const std::string& names, char* text, uint32_t bytes) {
    if (bytes > names.size()) std::memcpy(text, names.c_str(), names.size() + 1);
    return static_cast<uint32_t>(names.size() + 1);
}

// Each list has one that no driver offers.
uint32_t instanceExtensions(char* text, uint32_t bytes) {
    return writeNames("VK_KHR_external_memory_capabilities VK_VALVE_imaginary", text, bytes);
}

uint32_t deviceExtensions(void*, char* text, uint32_t bytes) {
    return writeNames(std::string("VK_KHR_external_memory_fd VK_VALVE_imaginary ") + kNeededDeviceExtension,
                      text, bytes);
}

void wrongSlot() {
    Call().require(false, "only the slots that glassd needs may be called");
    std::abort();
}

struct Entry {
    template <typename Function>
    Entry(size_t index, Function* target) : slot(index), function(reinterpret_cast<void*>(target)) {}

    size_t slot;
    void* function;
};

std::vector<void*> tableOf(size_t slots, std::initializer_list<Entry> entries) {
    std::vector<void*> table(slots, reinterpret_cast<void*>(wrongSlot));
    for (const Entry& entry : entries) table[entry.slot] = entry.function;
    return table;
}

int& settingIn(World& world, std::string_view key) {
    return key == "preferredRefreshRate" ? world.refreshRate : world.ownRefreshRate;
}

int getInteger(const char*, const char* key, int* error) {
    constexpr int kUnset = 5;
    const Call call;
    const int value = settingIn(*call.operator->(), key);
    *error = value == 0 ? kUnset : 0;
    return value;
}

void setInteger(const char* section, const char* key, int value, int* error) {
    const Call call;
    call.require(std::getenv("SteamAppId") == nullptr, "a utility must not look like the game");
    call->lastSetting = Text(std::string(section) + " " + key + " " + std::to_string(value));
    settingIn(*call.operator->(), key) = value;
    *error = 0;
}

// 022 and 023 are as in Valve's openvr_capi.h of SDK 2.7.1 and 2.12.1, and 026 as programs for the Frame have
// it.
std::vector<void*> tableNamed(std::string_view name, int systemVersion) {
    if (name == "IVRSystem_0" + std::to_string(systemVersion)) {
        const size_t added = systemVersion == 26 ? 1 : 0;
        const size_t quit = systemVersion == 26 ? 47 : systemVersion == 23 ? 44 : 43;
        return tableOf(51, {{4 + added, eyeToHead},
                            {5 + added, timeSinceVsync},
                            {11 + added, devicePoses},
                            {15 + added, activityLevel},
                            {29 + added, pollEvent},
                            {quit, acknowledgeQuit}});
    }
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
    if (name == (systemVersion == 22 ? "IVRCompositor_028" : "IVRCompositor_029")) {
        const size_t added = systemVersion == 22 ? 0 : 1;
        return tableOf(53, {{40 + added, instanceExtensions}, {41 + added, deviceExtensions}});
    }
    if (name == "IVROverlayView_003") return tableOf(4, {{0, acquireView}, {1, releaseView}});
    if (name == "IVRHeadsetView_001") return tableOf(9, {{3, viewMode}});
    if (name == "IVRSettings_003") return tableOf(11, {{2, setInteger}, {6, getInteger}});
    if (name == (systemVersion == 26 ? "IVRIPCResourceManagerClient_003" : "IVRIPCResourceManagerClient_001"))
        return tableOf(10, {{4, unrefResource}, {7, importDmabuf}});
    return {};
}

}  // namespace

// The library's exports, under Valve's names.
uint32_t connect(int* error, int application, const char*) asm("VR_InitInternal2");
void disconnect() asm("VR_ShutdownInternal");
void* fetchInterface(const char* name, int* error) asm("VR_GetGenericInterface");
const char* describeError(int error) asm("VR_GetVRInitErrorAsEnglishDescription");

uint32_t connect(int* error, int application, const char*) {
    client.folder = std::getenv("VR_OVERRIDE");
    client.world = mapWorld(client.folder);
    const LockedWorld world(*client.world);
    require(*world, world->running || application == 3, "SteamVR must not be started");
    *error = world->running ? world->connectError : 121;
    world->connected = *error == 0;

    // What a killed client left behind has gone with it.
    world->importsHeld = world->viewsHeld = 0;
    for (FakeOverlay& overlay : world->overlays) {
        if (!overlay.steams) overlay = {};
    }
    return 1;
}

void disconnect() {
    const Call call;
    call.require(client.imports.empty() && client.recent.empty(),
                 "overlays and textures go before the connection");
    call.require(client.views.empty(), "an acquired view must be released");
    client.views.clear();
    client.commands.reset();
    call->connected = false;
}

void* fetchInterface(const char* name, int* error) {
    static std::map<std::string, std::vector<void*>> tables;
    const Call call;
    call.require(std::string_view(name).starts_with("FnTable:"), "only function tables are served");
    const std::string_view version = name + std::strlen("FnTable:");
    const bool withheld = !call->withheld.view().empty() && version.starts_with(call->withheld.view());
    std::vector<void*>& table = tables[name] = tableNamed(withheld ? "" : version, call->systemVersion);
    *error = table.empty() ? 105 : 0;
    return table.empty() ? nullptr : static_cast<void*>(table.data());
}

const char* describeError(int error) {
    return error == 121 ? "Not starting vrserver for background app (121)" : "Unknown error";
}

}  // namespace fl::test
