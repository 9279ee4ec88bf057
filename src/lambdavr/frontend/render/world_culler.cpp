#include "lambdavr/frontend/render/world_culler.h"

#include <algorithm>
#include <limits>

namespace fl::render {
namespace {

constexpr float kFar = std::numeric_limits<float>::max();
constexpr Box kNoBox{Vec3(kFar), Vec3(-kFar)};

}  // namespace

struct WorldCuller::Walk {
    const Head& head;
    float margin;  // How far waves can lift a face out of its box.
};

WorldCuller::WorldCuller(const goldsrc::Bsp& bsp, const BrushMesh& mesh)
    : bsp_(bsp),
      indices_(mesh.indices.begin(), mesh.indices.begin() + mesh.worldIndexCount),
      nodes_(bsp.nodes.size()),
      visibleLeaves_(bsp),
      markedLeaves_(bsp) {
    faces_.reserve(bsp.faces.size());
    for (const goldsrc::Face& face : bsp.faces) {
        Box bounds = kNoBox;
        for (const Vec3& corner : bsp.cornersOf(face)) bounds = bounds.joinedWith({corner, corner});
        faces_.push_back({face.plane, bounds, mesh.worldFaces[faces_.size()]});
    }
    root_ = addNode(bsp.submodels.front().roots[0], kNone);
    found_.reserve(faces_.size());
    for (uint32_t batch = 0; batch < mesh.batches.front().size(); ++batch) {
        for (uint32_t band = 0; band < kBandCount; ++band)
            runs_.insert(runs_.end(), {{batch, band, false}, {batch, band, true}});
    }
}

// A damaged map can list a node or a face twice. Each belongs to the first node that claims it.
int WorldCuller::addNode(int source, int parent) {
    if (source < 0 || nodes_[source].parent != kNone) return kNone;
    const goldsrc::Node& original = bsp_.nodes[source];
    Node& node = nodes_[source];
    node = {.plane = original.plane,
            .bounds = kNoBox,
            .parent = parent == kNone ? source : parent,
            .firstFace = original.firstFace,
            .faceCount = original.faceCount};
    for (Face& face : std::span(faces_).subspan(node.firstFace, node.faceCount)) {
        if (face.node != kNone || face.triangles.indexCount == 0) continue;
        face.node = source;
        node.bounds = node.bounds.joinedWith(face.bounds);
    }
    for (size_t side = 0; side < 2; ++side) {
        node.children[side] = addNode(original.children[side], source);
        if (node.children[side] != kNone)
            node.bounds = node.bounds.joinedWith(nodes_[node.children[side]].bounds);
    }
    return source;
}

void WorldCuller::mark(int face) {
    if (faces_[face].node == kNone) return;
    faces_[face].marked = true;
    skyIsMarked_ |= bsp_.textureOf(bsp_.faces[face]).kind == goldsrc::TextureKind::Sky;
    // The root is its own parent, which ends the climb.
    for (int node = faces_[face].node; !nodes_[node].marked; node = nodes_[node].parent)
        nodes_[node].marked = true;
}

void WorldCuller::markVisibleFaces(const Head& head, bool everything) {
    visibleLeaves_.clear();
    if (everything) {
        visibleLeaves_.addVisibleFrom(0);
    } else {
        // The near plane can reach through a water surface that the eye has not crossed.
        visibleLeaves_.addVisibleAround(head.position(), head.radius() + 3 * kNearUnits);
    }
    if (visibleLeaves_ == markedLeaves_) return;

    markedLeaves_ = visibleLeaves_;
    skyIsMarked_ = false;
    for (Node& node : nodes_) node.marked = false;
    for (Face& face : faces_) face.marked = false;
    for (int leaf = 1; leaf <= bsp_.visibleLeafCount; ++leaf) {
        if (!visibleLeaves_.contains(leaf)) continue;
        for (const int face : bsp_.facesOf(bsp_.leaves[leaf])) mark(face);
    }
}

void WorldCuller::visit(const Walk& walk, int index, Head::Place place) {
    const Head& head = walk.head;
    while (index != kNone && nodes_[index].marked) {
        const Node& node = nodes_[index];
        if (place == Head::Place::Crossing) place = head.placeOf(node.bounds.grownBy(walk.margin));
        if (place == Head::Place::Outside) return;

        const size_t nearSide = node.plane.heightOf(head.position()) < 0 ? 1 : 0;
        if (const int near = node.children[nearSide]; near != kNone) visit(walk, near, place);
        for (int number = node.firstFace; number < node.firstFace + node.faceCount; ++number) {
            const Face& face = faces_[number];
            if (!face.marked || face.node != index) continue;
            if (face.plane.heightOf(head.position()) < -head.radius()) continue;
            if (place == Head::Place::Crossing && !head.mayShow(face.bounds.grownBy(walk.margin))) continue;
            const uint32_t band = bandOf(head.distanceSquaredTo(face.bounds));
            found_.push_back({number, (face.triangles.batch * kBandCount + band) * 2});
        }
        index = node.children[1 - nearSide];
    }
}

uint32_t WorldCuller::cull(const Head& head, float waveHeight, bool everything) {
    markVisibleFaces(head, everything);
    found_.clear();
    visit({head, scene::waveReach(waveHeight)}, root_,
          everything ? Head::Place::Inside : Head::Place::Crossing);
    return gpu::countOf(found_);
}

// Beyond the sky there are no leaves to be visible.
bool WorldCuller::mayShow(const Box& box) const {
    if (visibleLeaves_.touches(box)) return true;
    if (!skyIsMarked_) return false;
    const goldsrc::Contents contents = bsp_.leaves[world::leafAt(bsp_, box.centre())].contents;
    return contents == goldsrc::Contents::Solid || contents == goldsrc::Contents::Sky;
}

std::span<const WorldCuller::Run> WorldCuller::writeRuns(std::span<const scene::PointLight> lights,
                                                         std::span<uint32_t> indices) {
    for (Run& run : runs_) run.indexCount = 0;
    for (Found& found : found_) {
        const Face& face = faces_[found.face];
        const bool lit = std::ranges::any_of(lights, [&](const scene::PointLight& light) {
            const Vec3 gap = glm::clamp(light.origin, face.bounds.min, face.bounds.max) - light.origin;
            return glm::dot(gap, gap) < light.radius * light.radius &&
                   glm::abs(face.plane.heightOf(light.origin)) < light.radius;
        });
        if (lit) found.run |= 1;
        runs_[found.run].indexCount += face.triangles.indexCount;
    }

    // A counting sort, which keeps the tree's order within each run.
    uint32_t total = 0;
    for (Run& run : runs_) {
        run.firstIndex = total;
        total += std::exchange(run.indexCount, 0);
    }
    for (const Found& found : found_) {
        const FaceTriangles& triangles = faces_[found.face].triangles;
        Run& run = runs_[found.run];
        std::copy_n(&indices_[triangles.firstIndex], triangles.indexCount,
                    &indices[run.firstIndex + run.indexCount]);
        run.indexCount += triangles.indexCount;
    }
    return runs_;
}

}  // namespace fl::render
