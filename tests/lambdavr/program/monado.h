// A real OpenXR runtime, whose head and Index controllers the test moves. scripts/rigs/monado builds it.
#pragma once

#include <array>
#include <optional>

#include "core/base/math.h"
#include "desktop.h"

namespace fl::test {

// The packet of Monado's remote driver, version 3.
struct RemoteState {
    struct Placement {
        std::array<float, 4> orientationXyzw{0, 0, 0, 1};
        Vec3 position;
    };

    struct Eye {
        Fov fov;
        Placement placement;
        uint32_t padding = 0;
    };

    struct Controller {
        Placement placement;
        std::array<Vec3, 2> velocities;
        std::array<float, 5> fingerCurls{};
        float trigger = 0;
        float squeeze = 0;
        float squeezeForce = 0;
        Vec2 stick;
        std::array<float, 3> trackpad{};
        bool handTracking = false;
        bool active = true;
        std::array<bool, 2> system{};
        bool aClick = false;
        bool aTouch = false;
        bool bClick = false;
        std::array<bool, 3> bTouchAndTrigger{};
        bool stickClick = false;
        std::array<bool, 5> touchesAndPadding{};
    };

    std::array<char, 8> header{"mndrmt3"};
    std::array<Eye, 2> eyes;
    Placement head{.position = {0, 1.6f, 0}};
    bool eyesGiven = false;
    std::array<bool, 3> padding{};
    Controller left{.placement = {.position = {-0.2f, 1.3f, -0.4f}}};
    Controller right{.placement = {.position = {0.2f, 1.3f, -0.4f}}};
};
static_assert(sizeof(RemoteState) == 376);

Path monadoFolder();

// Needs the private network.
class Monado {
public:
    // At 50 %, the size that it recommends, and merges layers at, is that of its window.
    explicit Monado(int scalePercent = 30);
    Monado(const Monado&) = delete;
    Monado& operator=(const Monado&) = delete;
    ~Monado();

    // For a client: this runtime, with OpenXR's validation layer on, and xr_spy before that.
    std::vector<std::string> environment() const;

    void send(const RemoteState& state) const;

    // What the compositor shows: both eyes, side by side and undistorted.
    Image capture() const { return desktop_.capture(); }

    void crash() { service_.reset(); }

private:
    void connect();

    Desktop desktop_;
    Path runtimeFolder_;
    std::optional<Process> service_;
    Descriptor remote_;
};

}  // namespace fl::test
