// Finds the faces of the world that either eye may see, and writes their triangles as a few runs of indices.
#pragma once

#include "goldsrc/world/visibility.h"
#include "lambdavr/frontend/render/brush_mesh.h"
#include "lambdavr/frontend/render/head.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::render {

// Opaque things are drawn in bands of distance, each twice as far as the last. Within a band the order is
// by texture texture array, so that little is overdrawn and draws stay few.
constexpr uint32_t kBandCount = 6;

inline uint32_t bandOf(float distanceSquared) {
    uint32_t band = 0;
    for (uint32_t edge = 0; edge + 1 < kBandCount; ++edge)
        band += distanceSquared >= static_cast<float>(64 * 64 << 2 * edge) ? 1 : 0;
    return band;
}

class WorldCuller {
public:
    // The visible faces of one batch in one band, with or without dynamic light, from front to back.
    struct Run {
        uint32_t batch = 0;
        uint32_t band = 0;
        bool lit = false;
        uint32_t firstIndex = 0;
        uint32_t indexCount = 0;
    };

    // `bsp` must outlive it.
    WorldCuller(const goldsrc::Bsp& bsp, const BrushMesh& mesh);

    // Returns the number of faces. With `everything`, only those that are turned away are left out.
    uint32_t cull(const Head& head, float waveHeight, bool everything);

    // Then this fills the start of `indices`, which has room for the whole world. Some runs are empty.
    // Neither allocates.
    std::span<const Run> writeRuns(std::span<const scene::PointLight> lights, std::span<uint32_t> indices);

    // These answer for the last call of cull.
    bool mayShow(int face) const { return faces_[face].marked; }
    bool mayShow(const Box& box) const;

private:
    static constexpr int kNone = -1;

    // The map's tree without its leaves, and with boxes that fit the faces.
    struct Node {
        goldsrc::Plane plane;
        Box bounds;
        std::array<int, 2> children{kNone, kNone};
        int parent = kNone;
        int firstFace = 0;
        int faceCount = 0;
        bool marked = false;  // It or a descendant has a marked face.
    };

    struct Face {
        goldsrc::Plane plane;
        Box bounds;
        FaceTriangles triangles;
        int node = kNone;
        bool marked = false;  // A potentially visible leaf holds it.
    };

    struct Found {
        int face;
        uint32_t run;
    };

    struct Walk;

    int addNode(int source, int parent);
    void mark(int face);
    void markVisibleFaces(const Head& head, bool everything);
    void visit(const Walk& walk, int index, Head::Place place);

    const goldsrc::Bsp& bsp_;
    std::vector<uint32_t> indices_;
    std::vector<Node> nodes_;  // As the map numbers them.
    std::vector<Face> faces_;
    int root_ = kNone;

    world::LeafSet visibleLeaves_;
    world::LeafSet markedLeaves_;
    bool skyIsMarked_ = false;
    std::vector<Found> found_;
    std::vector<Run> runs_;  // An unlit and a lit one for each batch and band.
};

}  // namespace fl::render
