// Steam's own overlays, which say where its panels are.
#pragma once

#include <map>

#include "graphics/glass/description.h"
#include "platform/steamvr/runtime.h"

namespace fl::glassd {

constexpr const char* kMainPanel = "valve.steam.gamepadui.main";
constexpr const char* kBarPanel = "valve.steam.gamepadui.bar";

struct Panel {
    glass::Quad edges;  // `right` and `down` are whole edges.
    Vec2 sizePx;
    const char* fault = nullptr;  // Why it has no place. A hidden overlay, for one, answers with the origin.
};

// Keeps handles for a while. They go stale when Steam restarts.
class Panels {
public:
    explicit Panels(const steamvr::Runtime& runtime) : runtime_(runtime) {}

    bool visible(const std::string& key, double now);
    Panel locate(const std::string& key, double now);

private:
    struct Lookup {
        steamvr::OverlayHandle handle = 0;
        double expires = 0;
    };

    steamvr::OverlayHandle handleOf(const std::string& key, double now);

    const steamvr::Runtime& runtime_;
    std::map<std::string, Lookup> lookups_;
};

// Null if the wearer could be looking at a panel there.
const char* whyImplausible(const glass::Quad& edges, Vec3 head);

// Popups report a size that the scene graph does not draw them at: it gives all panels the window's scale.
// This is the popup at that scale about its centre, or empty if it has about that scale already.
std::optional<glass::Quad> atWindowScale(const glass::Quad& edges, Vec2 sizePx, float metresPerPx);

}  // namespace fl::glassd
