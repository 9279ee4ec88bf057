// What a test and the doubles inside glassd share: a mapped file in the folder that VR_OVERRIDE names.
#pragma once

#include <array>
#include <cerrno>
#include <cstdint>
#include <cstdlib>
#include <string>
#include <string_view>

#include <fcntl.h>
#include <pthread.h>
#include <sys/mman.h>
#include <unistd.h>

namespace fl::test {

struct Text {
    std::array<char, 160> letters{};

    Text() = default;
    Text(std::string_view text) { text.copy(letters.data(), letters.size() - 1); }
    std::string_view view() const { return letters.data(); }
};

constexpr uint32_t kNoDevice = UINT32_MAX;

struct FakeOverlay {
    uint64_t handle = 0;  // 0 is a free slot.
    Text key;
    std::array<float, 2> mouseScale{1, 1};

    float alpha = 1;
    float texelAspect = 1;
    float curvature = 0;
    float pitch = 0;
    uint32_t sortOrder = 0;
    uint32_t flags = 0;
    uint32_t carrier = kNoDevice;  // Its place is relative to this device.
    std::array<uint32_t, 2> textureSize{};

    // Of Steam's own, or a third program's. A hidden one reports its place as if it lay at the origin.
    bool steams = false;
    bool visible = false;
    std::array<float, 3> centre{};
    std::array<float, 2> metres{};
    float yaw = 0;

    // Of glassd's.
    std::array<float, 12> transform{};  // Three rows.
    int submissions = 0;
    double submittedAt = 0;  // On the steady clock.
};

// Skipping work spares only the commands that read an image back.
enum class FakeGpu { Works, SkipsWork, Stuck, Lost };

struct World {
    pthread_mutex_t mutex{};

    // The test's commands.
    bool running = true;
    bool quitting = false;
    int connectError = 0;
    bool hangs = false;  // A call about the dashboard does not return.
    int systemVersion = 26;
    Text withheld;  // Interfaces whose name starts so are not served.
    bool dashboard = true;
    std::array<float, 3> head{0, 1.6f, 0};
    float headYaw = 0;
    bool headSways = false;  // By 5 cm and 10 degrees, about the place above.
    bool asleep = false;
    double displayHz = 90;
    bool readsPixels = true;
    bool refusesImports = false;
    int textureError = 0;
    FakeGpu gpu = FakeGpu::Works;

    // The headset's view. Its pixels are in the file "view".
    int viewEye = 1;
    int viewSerial = 0;
    std::array<uint32_t, 2> viewSize{};
    bool refusesView = false;
    bool viewFrozen = false;  // Otherwise a corner flickers, as a camera's noise would.

    std::array<FakeOverlay, 16> overlays;
    uint64_t lastHandle = 100;

    // What the program has done.
    bool connected = false;
    bool hanging = false;
    bool quitAcknowledged = false;
    int importsTried = 0;
    int importsHeld = 0;
    bool realDmabufs = false;
    int viewsAcquired = 0;
    int viewsHeld = 0;
    int poseQueries = 0;
    int dashboardQueries = 0;
    Text lastSetting;
    int refreshRate = 0;  // Of every application, or 0 if it is not set.
    int ownRefreshRate = 0;
    Text offence;  // The first thing that SteamVR would not have put up with.

    FakeOverlay* find(std::string_view key) {
        for (FakeOverlay& overlay : overlays) {
            if (overlay.handle != 0 && overlay.key.view() == key) return &overlay;
        }
        return nullptr;
    }

    FakeOverlay* find(uint64_t handle) {
        for (FakeOverlay& overlay : overlays) {
            if (overlay.handle == handle) return &overlay;
        }
        return nullptr;
    }

    FakeOverlay& add(std::string_view key) {
        return *find(uint64_t{0}) = {.handle = ++lastHandle, .key = key};
    }
};

class LockedWorld {
public:
    explicit LockedWorld(World& world) : world_(world) {
        if (pthread_mutex_lock(&world.mutex) == EOWNERDEAD) pthread_mutex_consistent(&world.mutex);
    }
    LockedWorld(const LockedWorld&) = delete;
    LockedWorld& operator=(const LockedWorld&) = delete;
    ~LockedWorld() { pthread_mutex_unlock(&world_.mutex); }

    World* operator->() const { return &world_; }
    World& operator*() const { return world_; }

private:
    World& world_;
};

inline World* mapWorld(const std::string& folder) {
    const int file = ::open((folder + "/world").c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (::ftruncate(file, sizeof(World)) != 0) std::abort();
    void* memory = ::mmap(nullptr, sizeof(World), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
    ::close(file);
    return static_cast<World*>(memory);
}

}  // namespace fl::test
