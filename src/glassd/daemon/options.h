// What the command line asks of glassd. docs/manual/glassd.md describes each option.
#pragma once

#include "core/base/files.h"
#include "glassd/daemon/view.h"
#include "graphics/glass/live_surface.h"
#include "graphics/glass/renderer.h"

namespace fl::glassd {

// Room around the main window that is kept out of the map, in metres. SteamVR's grab bar and frame controls
// are there, and have no overlay that could be located.
struct Zone {
    float side = 0.15f;
    float top = 0.08f;
    float bottom = 0.25f;
};

enum class FeedSource { Either, Image, V4l2 };

struct Options {
    Path spec = "/dev/shm/lgs/glassd.json";
    bool demo = false;
    std::vector<std::string> behind;  // The keys of overlays to back, instead of a spec.
    Path out;
    std::string keyPrefix = "glassd.";
    bool orphanOk = false;
    std::optional<double> timeoutSeconds;

    glass::LiveGlassOptions liveGlass;
    glass::RendererOptions renderer;
    float roomRadius = glass::RoomSphere().radius;
    double framesPerSecond = 72;
    double predictMs = 20;
    bool force = false;
    std::optional<bool> dashboard;  // Instead of asking SteamVR.

    Path feed = "/dev/video99";
    FeedSource feedSource = FeedSource::Either;
    bool noFeed = false;
    double feedHz = 10;
    double idleHz = 0.2;
    bool noMask = false;
    float maskMargin = 0.06f;
    Zone zone;

    bool once = false;
    bool bench = false;
    double warmupSeconds = 3;
    Path dump;
    Path dumpRoom;
    bool dumpView = false;
    ViewContent viewContent = ViewContent::None;

    std::string testBackdrop;
    Vec3 testHead;  // From the usual place.

    bool testing() const { return !testBackdrop.empty(); }

    // It touches neither SteamVR nor Glass Shell's files, so any number of such runs can go on at once.
    bool standalone() const { return testing() && (once || bench); }
};

}  // namespace fl::glassd
