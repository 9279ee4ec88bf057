// One surface through time: its layout, its cells, and the motion of its cover, plates and slabs.
#pragma once

#include "graphics/glass/atlas.h"
#include "graphics/glass/picture.h"

namespace fl::glass {

struct LiveGlassOptions {
    float scale = 0.75f;  // Texels per px.
    bool mono = false;
    std::optional<float> pinnedPhase;  // Holds all glass at one phase.
};

class LiveSurface {
public:
    explicit LiveSurface(const LiveGlassOptions& options) : options_(options) {}

    void apply(Surface next, bool reduceMotion, const Moment& now);

    const Surface& description() const { return surface_; }
    const Layout& layout() const { return layout_; }
    const Atlas& atlas() const { return atlas_; }
    const Atlas::Outcome& lastPacking() const { return packing_; }
    bool shown() const { return surface_.visible || surface_.armed; }

    // Has nothing in it unless the surface is shown.
    Picture picture(const Look& look, float roomDim, double now) const;
    bool moving(double now) const;

private:
    struct LivePlate {
        Motion phase;
        Motion opacity{1};
    };

    // One for each cell, ghosts included.
    struct LiveSlab {
        Slab slab;
        IVec2 cellSize;
        Motion phase;
        Motion stillness;  // Brings in the shadow once the slab has stopped moving.
    };

    void applyCover(const Surface& next, const Moment& now);
    void applyShapes(const Surface& next, bool staysShown, const Moment& now);
    void applyPlates(const Surface& next, const Moment& now);
    void applySlabs(const Surface& next, const Moment& now);
    LiveSlab follow(const Slab& slab, IVec2 cellSize, const Moment& now) const;
    Motion enter(const Phase& phase, bool sheet, const Moment& now) const;
    void steer(Motion& motion, const Phase& phase, bool sheet, double start) const;

    Presence presence(const Motion& phase, double now) const;
    std::vector<RoundRect> shapesAt(double now) const;
    const LiveSlab& slabIn(const Atlas::Cell& cell) const;
    void addCover(Picture& picture, const Look& look, double now) const;
    void addPlates(Picture& picture, const Look& look, double now) const;
    void addSlabs(Picture& picture, const Look& look, double now) const;
    void addCasters(Picture& picture, const Look& look, double now) const;

    LiveGlassOptions options_;
    Surface surface_{.visible = false};
    bool reduceMotion_ = false;
    Layout layout_;
    Atlas atlas_;
    Atlas::Outcome packing_;

    Motion coverPhase_;
    std::vector<RoundRect> shapesFrom_;
    std::vector<RoundRect> shapes_;  // The last that there were, so that a lost cover can fade out.
    Motion morph_{1};
    std::vector<LivePlate> plates_;  // Matches surface_.plates.
    std::vector<LiveSlab> slabs_;    // The live ones in the description's order, then the ghosts.
    size_t liveSlabs_ = 0;
};

}  // namespace fl::glass
