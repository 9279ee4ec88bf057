// A running SteamVR, as an overlay program sees it. Use it from one thread.
#pragma once

#include <optional>
#include <string>

#include "core/base/math.h"
#include "platform/steamvr/connection.h"

namespace fl::steamvr {

struct Vsync {
    double secondsAgo = 0;
    uint64_t count = 0;
};

// Where an overlay is, in standing space.
struct Corners {
    Vec3 topLeft;
    Vec3 bottomLeft;
    Vec3 bottomRight;
    Vec2 sizePx;
};

class Runtime {
public:
    struct Process {
        const char* name;
        Descriptor ended;  // Readable once it has.
    };

    // Never starts SteamVR.
    Runtime();

    // Its folder and the versions of its interfaces.
    const std::string& description() const { return description_; }

    // Overlays and imported textures die with either of these.
    const std::array<Process, 2>& processes() const { return processes_; }

    // In standing space. Empty while the headset is not tracked.
    std::optional<Pose> locateHead(double secondsAhead = 0) const;

    // Eye 0 is the left.
    Pose eyeInHead(int eye) const;
    std::optional<Vsync> lastVsync() const;

    // Its display is off.
    bool headsetAsleep() const;

    // Reads all waiting events. If SteamVR is quitting, tells it that we are too.
    bool quitting() const;

    bool dashboardVisible() const { return overlays_[kIsDashboardVisible](); }
    OverlayHandle findOverlay(const std::string& key) const;
    bool visible(OverlayHandle overlay) const { return overlays_[kIsOverlayVisible](overlay); }

    // Empty on any error, such as a handle that has gone stale.
    std::optional<Corners> locate(OverlayHandle overlay) const;

    const Table& overlays() const { return overlays_; }
    const Table& resources() const { return resources_; }

    // Of an interface that we can do without. Empty if it is not served.
    Table fetch(const char* version) const { return Table(connection_.functions(version)); }

private:
    explicit Runtime(const Path& folder);

    Table fetchNewest(std::span<const char* const> versions, size_t* chosen = nullptr);

    std::string description_;
    Connection connection_;
    std::array<Process, 2> processes_{{{"vrserver", Descriptor()}, {"vrcompositor", Descriptor()}}};
    SystemVersion systemSlots_{};
    Table system_;
    Table overlays_;
    Table resources_;
};

}  // namespace fl::steamvr
