// Moves a point or a box along a line until it hits something, with GoldSrc's results. Nothing allocates.
#pragma once

#include "goldsrc/formats/bsp.h"
#include "goldsrc/world/angles.h"

namespace fl::world {

using goldsrc::Bsp;
using goldsrc::Contents;
using goldsrc::Plane;

// A trace stops this far short of what it hits.
constexpr float kTraceGap = 1.0f / 32;

// A map holds its solids grown by each of these boxes, so that a box is traced as a point.
enum class Hull { Point, Standing, Large, Ducked };

Box boxOf(Hull hull);

// The hull that stands for a mover of that size.
Hull hullFor(const Box& mover);

struct Trace {
    float fraction = 1;  // Of the way. As in GoldSrc, it stays 1 if the whole line is in solid.
    Vec3 end;
    Plane plane;  // What was hit, if fraction < 1. The normal is the world's; the distance is the model's.
    bool startSolid = false;
    bool allSolid = false;
    bool inOpen = false;   // It passed through empty space.
    bool inWater = false;  // It passed through something neither empty nor solid.
    int hitGroup = 0;      // Of the hitbox.
};

// One hull of one model.
struct Tree {
    const goldsrc::ClipNode* nodes;
    int32_t root;

    int32_t contentsBelow(int32_t node, const Vec3& point) const {
        while (node >= 0) node = nodes[node].children[nodes[node].plane.heightOf(point) < 0 ? 1 : 0];
        return node;
    }
};

Tree treeOf(const Bsp& bsp, int submodel, Hull hull);

// Moves a point through a tree whose own frame is at `origin`.
Trace traceTree(Tree tree, const Vec3& origin, const Vec3& start, const Vec3& end);

// The world (submodel 0) or a brush entity. Pass zero angles for one whose hull does not turn.
struct BrushModel {
    const Bsp& bsp;
    int submodel = 0;
    Placement placement{};
};

// `mover` is relative to the moving point: zero for a line.
Trace traceBrush(const BrushModel& model, const Box& mover, Vec3 start, Vec3 end);

// `obstacle` is relative to `origin`.
Trace traceBox(const Box& obstacle, Vec3 origin, const Box& mover, Vec3 start, Vec3 end);

// What a mover at `point` is in. Currents are not turned into water, and only the point hull has liquids.
Contents contentsAt(const BrushModel& model, Vec3 point, const Box& mover = {});

// The same for a point that is already in the hull's own frame, which is the model's less hullOffset.
Contents hullContents(const Bsp& bsp, int submodel, Hull hull, Vec3 point);
Vec3 hullOffset(const Box& mover);

// Whether traceBox would start in solid.
bool insideBox(const Box& obstacle, Vec3 origin, const Box& mover, Vec3 point);

}  // namespace fl::world
