// Places each surface in the room: where the spec says, else where its Steam overlay is or last was.
#pragma once

#include "glassd/daemon/panels.h"
#include "glassd/daemon/scene.h"

namespace fl::glassd {

class Geometry {
public:
    // Without `panels`, as over a test backdrop, surfaces stay ahead of the usual head.
    explicit Geometry(Panels* panels) : panels_(panels) {}

    // Sets the scene's placements and scale. SteamVR is asked only if `fetch`.
    void place(Scene& scene, bool fetch, double now);

private:
    Placement placementOf(const Scene& scene, size_t index, bool fetch, double now);

    Panels* panels_;
    std::map<std::string, glass::Quad> lastGood_;  // By surface, with whole edges.
};

// Whether the surface's overlay must be brought to the window's scale.
bool takesWindowScale(const glass::Surface& surface, const SurfaceSource& source);

// From whole edges to the steps of one px.
glass::Quad perPx(const glass::Quad& edges, Vec2 sizePx);

}  // namespace fl::glassd
