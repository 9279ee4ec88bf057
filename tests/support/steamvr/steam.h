// A SteamVR that a test commands: a runtime folder with the double of its library, and its two processes.
#pragma once

#include "core/base/image.h"
#include "core/base/math.h"
#include "support/process.h"
#include "support/steamvr/world.h"

namespace fl::test {

constexpr const char* kSteamWindow = "valve.steam.gamepadui.main";
constexpr const char* kSteamBar = "valve.steam.gamepadui.bar";

class Steam {
public:
    // The head is at (0, 1.6, 0), the dashboard is open, and Steam's window of 0.98 by 0.55 m is 1.43 m
    // ahead.
    explicit Steam(const Path& runtimeFolder);

    LockedWorld world() const { return LockedWorld(*world_); }

    // For a program that is to use it. The double of Vulkan is for machines without dmabufs.
    std::vector<std::string> environment(bool vulkanDouble) const;

    // One of Steam's own overlays, with a new handle.
    void showPanel(std::string_view key, Vec3 centre, Vec2 metres, Vec2 sizePx, float yaw = 0) const;
    void destroyOverlay(std::string_view key) const;

    // What the headset's view shows from now on. Until the first call there is none. All must have one size.
    void showView(const Image& view) const;

    // Its handle is 0 if there is none.
    FakeOverlay overlay(std::string_view key) const;

    // Of the texture last submitted, as they were in the dmabuf at that moment.
    Image pixels(std::string_view key) const;

    std::string offence() const { return std::string(world()->offence.view()); }

    Process& server() { return *server_; }
    Process& compositor() { return *compositor_; }

private:
    Path folder_;
    World* world_;
    std::optional<Process> server_;
    std::optional<Process> compositor_;
};

}  // namespace fl::test
