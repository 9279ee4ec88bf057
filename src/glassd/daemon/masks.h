// Tells the camera's feed where the eye is, and where Steam's panels hide the room from it.
#pragma once

#include <set>

#include "glassd/daemon/options.h"
#include "glassd/daemon/panels.h"
#include "glassd/daemon/scene.h"
#include "glassd/room/feed.h"

namespace fl::glassd {

class Masks : public room::Surroundings {
public:
    Masks(const Options& options, const steamvr::Runtime& runtime, Panels& panels, const Scene& scene)
        : options_(options), runtime_(runtime), panels_(panels), scene_(scene) {}

    void setDashboard(bool visible) { dashboard_ = visible; }

    std::optional<Pose> locateEye(int eye) override;
    std::optional<std::vector<room::Mask>> locateMasks() override;
    bool headsetAsleep() override { return runtime_.headsetAsleep(); }

    // Of the last time: "5", or "4(incomplete)".
    std::string summary() const;

private:
    bool addSurface(const glass::Surface& surface, const SurfaceSource& source, double now);
    std::optional<glass::Quad> addPanel(const Panel& panel, Vec2 sizePx, bool rescale, bool window);
    void add(const glass::Quad& edges, float margin, const Zone& zone = {0, 0, 0});

    const Options& options_;
    const steamvr::Runtime& runtime_;
    Panels& panels_;
    const Scene& scene_;
    bool dashboard_ = false;

    std::vector<room::Mask> masks_;
    std::set<std::string> maskedKeys_;
    bool complete_ = true;
};

}  // namespace fl::glassd
