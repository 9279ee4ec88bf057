// How a map divides space: its nodes, leaves, collision hulls and submodels.
#include "goldsrc/formats/bsp_file.h"

namespace fl::goldsrc {
namespace {

constexpr int kMaxSubmodels = 4096;
constexpr int kMaxVisibilityBytes = 32 << 20;
constexpr int kMaxUnfoldedNodes = 1 << 20;
constexpr int kMaxListedFaces = 1 << 22;
constexpr int kMaxListedCorners = 1 << 22;

struct ShortBox {
    std::array<int16_t, 3> min;
    std::array<int16_t, 3> max;

    Box box() const { return {Vec3(min[0], min[1], min[2]), Vec3(max[0], max[1], max[2])}; }
};

struct NodeRecord {
    int32_t plane;
    std::array<int16_t, 2> children;
    ShortBox bounds;
    uint16_t firstFace;
    uint16_t faceCount;
};

struct ClipNodeRecord {
    int32_t plane;
    std::array<uint16_t, 2> children;
};

struct LeafRecord {
    int32_t contents;
    int32_t visibilityOffset;
    ShortBox bounds;
    uint16_t firstFace;
    uint16_t faceCount;
    std::array<uint8_t, 4> ambientLevels;
};

struct SubmodelRecord {
    Box bounds;
    Vec3 origin;
    std::array<int32_t, kHullCount> roots;
    int32_t leafCount;
    int32_t firstFace;
    int32_t faceCount;
};

// Refuses what would hang a walk or overflow its stack. Compilers share equal branches of a hull, so a tree
// is measured as if unfolded: forty nodes that each name the next twice are a million million to walk.
class TreeCheck {
public:
    TreeCheck(const FileView& file, std::span<const ClipNode> nodes)
        : file_(file), nodes_(nodes), extents_(nodes.size()) {}

    void run() {
        for (int node = 0; node < std::ssize(nodes_); ++node) measure(node, 1);
    }

private:
    struct Extent {
        int depth = 0;
        int nodes = 0;
    };

    Extent measure(int node, int level) {
        if (node < 0) return {};
        Extent& extent = extents_[node];
        if (extent.depth != 0) return extent;

        file_.require(level <= kMaxTreeDepth, "trees are circular or too deep, and so");
        const Extent front = measure(nodes_[node].children[0], level + 1);
        const Extent back = measure(nodes_[node].children[1], level + 1);
        extent = {std::max(front.depth, back.depth) + 1, front.nodes + back.nodes + 1};
        file_.limit(extent.depth, kMaxTreeDepth, "levels in a tree");
        file_.limit(extent.nodes, kMaxUnfoldedNodes, "branches in a tree");
        return extent;
    }

    const FileView& file_;
    std::span<const ClipNode> nodes_;
    std::vector<Extent> extents_;
};

void readLeaves(const BspFile& file, Bsp& bsp) {
    bsp.visibility = file.lump<uint8_t>(Lump::Visibility, kMaxVisibilityBytes, "bytes of visibility");
    for (const uint16_t face : file.lump<uint16_t>(Lump::LeafFaces, 2 * kMaxIndexed, "leaves' faces")) {
        // Some compilers leave negative ones. Drawing the first face in their place does no harm.
        const uint16_t listed = face >= bsp.faces.size() && face > INT16_MAX ? 0 : face;
        file.require(listed < bsp.faces.size(), "leaves' faces");
        bsp.leafFaces.push_back(listed);
    }

    Budget faces(file, kMaxListedFaces, "faces in leaves");
    for (const LeafRecord& leaf : file.lump<LeafRecord>(Lump::Leaves, kMaxIndexed / 2, "leaves")) {
        const int firstFace = leaf.faceCount == 0 ? 0 : leaf.firstFace;
        file.require(leaf.contents < 0 && isRange(firstFace, leaf.faceCount, bsp.leafFaces.size()), "leaves");
        faces.spend(leaf.faceCount);
        const bool hasVisibility =
            !bsp.leaves.empty() && isIndex(leaf.visibilityOffset, bsp.visibility.size());
        bsp.leaves.push_back({static_cast<Contents>(leaf.contents),
                              hasVisibility ? leaf.visibilityOffset : -1, leaf.bounds.box(), firstFace,
                              leaf.faceCount});
    }
    file.require(!bsp.leaves.empty(), "leaves");
}

void readNodes(const BspFile& file, std::span<const Plane> planes, Bsp& bsp) {
    Budget corners(file, kMaxListedCorners, "corners in nodes");
    for (const NodeRecord& node : file.lump<NodeRecord>(Lump::Nodes, kMaxIndexed / 2, "nodes")) {
        const int firstFace = node.faceCount == 0 ? 0 : node.firstFace;
        file.require(
            isIndex(node.plane, planes.size()) && isRange(firstFace, node.faceCount, bsp.faces.size()),
            "nodes");
        for (const Face& face : std::span(bsp.faces).subspan(firstFace, node.faceCount))
            corners.spend(std::max(face.cornerCount, 1));
        bsp.nodes.push_back({planes[node.plane],
                             {node.children[0], node.children[1]},
                             node.bounds.box(),
                             firstFace,
                             node.faceCount});
    }
}

void readClipNodes(const BspFile& file, std::span<const Plane> planes, Bsp& bsp) {
    const auto records = file.lump<ClipNodeRecord>(Lump::ClipNodes, kMaxIndexed - 16, "clip nodes");
    // Large maps use the negative numbers as indices too, all but the last few.
    const auto child = [&](uint16_t value) -> int32_t {
        if (value < records.size()) return value;
        file.require(static_cast<int16_t>(value) < 0, "clip nodes");
        return static_cast<int16_t>(value);
    };
    for (const auto& [plane, children] : records) {
        file.require(isIndex(plane, planes.size()), "clip nodes");
        bsp.clipNodes.push_back({planes[plane], {child(children[0]), child(children[1])}});
    }
}

void readSubmodels(const BspFile& file, Bsp& bsp) {
    const auto records = file.lump<SubmodelRecord>(Lump::Submodels, kMaxSubmodels, "submodels");
    file.require(!records.empty() && records[0].leafCount >= 0, "submodels");
    bsp.visibleLeafCount = std::min(records[0].leafCount, static_cast<int>(bsp.leaves.size()) - 1);

    Budget faces(file, 4 * kMaxIndexed, "faces in submodels");
    for (const SubmodelRecord& record : records) {
        file.require(isSane(record.bounds) && isRange(record.firstFace, record.faceCount, bsp.faces.size()) &&
                         record.roots[0] < std::ssize(bsp.nodes),
                     "submodels");
        faces.spend(record.faceCount);
        Submodel submodel{record.bounds.grownBy(1), record.firstFace, record.faceCount, record.roots};
        if (const int32_t leaf = submodel.roots[0]; leaf < 0) {
            // A model that is one leaf gets a node above it, so that every walk can start at a node.
            submodel.roots[0] = static_cast<int32_t>(bsp.nodes.size());
            bsp.nodes.push_back({{{0, 0, 1}, 0}, {leaf, leaf}, submodel.bounds});
        }
        // For a hull with nothing in it, compilers name the node that would have come next.
        for (int32_t& root : std::span(submodel.roots).subspan(1)) {
            if (root >= std::ssize(bsp.clipNodes)) root = static_cast<int32_t>(Contents::Empty);
        }
        bsp.submodels.push_back(submodel);
    }
}

// A node has one parent, or else a walk would meet the leaves below it again and again.
void makePointNodes(const BspFile& file, Bsp& bsp) {
    std::vector<int> parents(bsp.nodes.size());
    const auto child = [&](int32_t value) {
        file.require(value < 0 ? isIndex(~value, bsp.leaves.size())
                               : isIndex(value, bsp.nodes.size()) && ++parents[value] == 1,
                     "nodes");
        return value < 0 ? static_cast<int32_t>(bsp.leaves[~value].contents) : value;
    };
    for (const Node& node : bsp.nodes) {
        bsp.pointNodes.push_back({node.plane, {child(node.children[0]), child(node.children[1])}});
    }
}

}  // namespace

void readTrees(const BspFile& file, std::span<const Plane> planes, Bsp& bsp) {
    readLeaves(file, bsp);
    readNodes(file, planes, bsp);
    readClipNodes(file, planes, bsp);
    readSubmodels(file, bsp);
    makePointNodes(file, bsp);
    TreeCheck(file, bsp.pointNodes).run();
    TreeCheck(file, bsp.clipNodes).run();
}

}  // namespace fl::goldsrc
