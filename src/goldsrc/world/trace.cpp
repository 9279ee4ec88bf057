#include "goldsrc/world/trace.h"

#include <algorithm>

namespace fl::world {
namespace {

using goldsrc::ClipNode;

constexpr auto kSolid = static_cast<int32_t>(Contents::Solid);
constexpr auto kEmpty = static_cast<int32_t>(Contents::Empty);

// A point on the traced line.
struct Stop {
    Vec3 point;
    float fraction;

    Stop towards(const Stop& other, float share) const {
        return {point + (other.point - point) * share, fraction + (other.fraction - fraction) * share};
    }
};

// Game code and maps are tuned to where GoldSrc's traces stop, so this splits the line at the same points:
// at every plane that it crosses, kTraceGap early.
class Sweep {
public:
    explicit Sweep(Tree tree) : tree_(tree) { trace_.allSolid = true; }

    Trace run(Vec3 start, Vec3 end) {
        passes(tree_.root, {start, 0}, {end, 1}, nullptr);
        return trace_;
    }

private:
    // Where the line went through a plane, on its way from `from` to `to`.
    struct Crossing {
        const Plane& plane;
        bool fromBehind;
        const Stop& from;
        const Stop& to;
        float share;
    };

    // `entry` is how the line came to `from`, or null if it starts there.
    bool passes(int32_t node, const Stop& from, const Stop& to, const Crossing* entry) {
        while (node >= 0) {
            const auto& [plane, children] = tree_.nodes[node];
            const float fromHeight = plane.heightOf(from.point);
            const float toHeight = plane.heightOf(to.point);
            const bool behind = fromHeight < 0;
            if (behind == (toHeight < 0)) {
                node = children[behind ? 1 : 0];
                continue;
            }

            const float gap = behind ? -kTraceGap : kTraceGap;
            const float share = std::clamp((fromHeight - gap) / (fromHeight - toHeight), 0.0f, 1.0f);
            const Stop middle = from.towards(to, share);
            const Crossing crossing{plane, behind, from, to, share};
            return passes(children[behind ? 1 : 0], from, middle, entry) &&
                   passes(children[behind ? 0 : 1], middle, to, &crossing);
        }
        if (node == kSolid && entry) {
            if (!trace_.allSolid) stop(*entry);
            return false;
        }
        enter(node);
        return true;
    }

    void enter(int32_t contents) {
        if (contents == kSolid) {
            trace_.startSolid = true;
            return;
        }
        trace_.allSolid = false;
        if (contents == kEmpty) {
            trace_.inOpen = true;
        } else if (contents != static_cast<int32_t>(Contents::Translucent)) {
            trace_.inWater = true;
        }
    }

    void stop(const Crossing& crossing) {
        auto [plane, fromBehind, from, to, share] = crossing;
        // In a sharp corner, stopping short of one plane can be inside another.
        constexpr float kRetreat = 0.1f;
        Stop last = from.towards(to, share);
        while (share >= kRetreat && tree_.contentsBelow(tree_.root, last.point) == kSolid) {
            share -= kRetreat;
            last = from.towards(to, share);
        }
        trace_.plane = fromBehind ? plane.flipped() : plane;
        trace_.fraction = last.fraction;
    }

    Tree tree_;
    Trace trace_;
};

Trace endedOn(Trace trace, Vec3 start, Vec3 end) {
    trace.end = trace.fraction == 1 ? end : start + (end - start) * trace.fraction;
    return trace;
}

Box grownFor(const Box& obstacle, const Box& mover) {
    return {obstacle.min - mover.max, obstacle.max - mover.min};
}

Placement hullPlacement(const BrushModel& model, const Box& mover) {
    return {model.placement.origin + hullOffset(mover), model.placement.angles};
}

}  // namespace

Box boxOf(Hull hull) {
    const Vec3 halves[] = {{0, 0, 0}, {16, 16, 36}, {32, 32, 32}, {16, 16, 18}};
    const Vec3 half = halves[static_cast<size_t>(hull)];
    return {-half, half};
}

Hull hullFor(const Box& mover) {
    const Vec3 size = mover.size();
    if (size.x <= 8) return Hull::Point;
    if (size.x > 36) return Hull::Large;
    return size.z <= 36 ? Hull::Ducked : Hull::Standing;
}

// A hull shares its lowest corner with the mover, except that a small mover is its own origin.
Vec3 hullOffset(const Box& mover) {
    const Hull hull = hullFor(mover);
    return hull == Hull::Point ? Vec3(0) : boxOf(hull).min - mover.min;
}

Tree treeOf(const Bsp& bsp, int submodel, Hull hull) {
    return {(hull == Hull::Point ? bsp.pointNodes : bsp.clipNodes).data(),
            bsp.submodels[submodel].roots[static_cast<size_t>(hull)]};
}

Trace traceTree(Tree tree, const Vec3& origin, const Vec3& start, const Vec3& end) {
    return endedOn(Sweep(tree).run(start - origin, end - origin), start, end);
}

Trace traceBrush(const BrushModel& model, const Box& mover, Vec3 start, Vec3 end) {
    const Placement placement = hullPlacement(model, mover);
    const Tree tree = treeOf(model.bsp, model.submodel, hullFor(mover));
    if (!placement.rotated()) return traceTree(tree, placement.origin, start, end);

    const Mat3 toWorld = matrixOf(placement.angles);
    Trace trace = Sweep(tree).run((start - placement.origin) * toWorld, (end - placement.origin) * toWorld);
    trace.plane.normal = toWorld * trace.plane.normal;
    return endedOn(trace, start, end);
}

Trace traceBox(const Box& obstacle, Vec3 origin, const Box& mover, Vec3 start, Vec3 end) {
    const Box box = grownFor(obstacle, mover);
    std::array<ClipNode, 6> nodes;
    for (int axis = 0; axis < 3; ++axis) {
        Vec3 normal(0);
        normal[axis] = 1;
        nodes[2 * axis] = {{normal, box.max[axis]}, {kEmpty, 2 * axis + 1}};
        nodes[2 * axis + 1] = {{normal, box.min[axis]}, {axis == 2 ? kSolid : 2 * axis + 2, kEmpty}};
    }
    return traceTree({nodes.data(), 0}, origin, start, end);
}

bool insideBox(const Box& obstacle, Vec3 origin, const Box& mover, Vec3 point) {
    const Box box = grownFor(obstacle, mover);
    return glm::all(glm::greaterThanEqual(point - origin, box.min)) &&
           glm::all(glm::lessThan(point - origin, box.max));
}

Contents hullContents(const Bsp& bsp, int submodel, Hull hull, Vec3 point) {
    const Tree tree = treeOf(bsp, submodel, hull);
    return static_cast<Contents>(tree.contentsBelow(tree.root, point));
}

Contents contentsAt(const BrushModel& model, Vec3 point, const Box& mover) {
    return hullContents(model.bsp, model.submodel, hullFor(mover),
                        hullPlacement(model, mover).toLocal(point));
}

}  // namespace fl::world
