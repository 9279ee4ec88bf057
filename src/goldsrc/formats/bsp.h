// A map, BSP version 30. Once read, every index in it is in range, every number is finite and every tree
// is at most kMaxTreeDepth deep. Lengths are map units, with z up.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "core/base/files.h"
#include "core/base/math.h"
#include "goldsrc/formats/entities.h"
#include "goldsrc/formats/indexed_image.h"

namespace fl::goldsrc {

constexpr int kMaxTreeDepth = 1024;
constexpr int kLuxelSize = 16;  // Texels from one lightmap sample to the next.
constexpr int kMaxLightmapSide = 256;
constexpr int kHullCount = 4;

// The values are those that game libraries know.
enum class Contents : int32_t {
    Empty = -1,
    Solid = -2,
    Water = -3,
    Slime = -4,
    Lava = -5,
    Sky = -6,
    Origin = -7,
    Clip = -8,
    Current0 = -9,
    Current90 = -10,
    Current180 = -11,
    Current270 = -12,
    CurrentUp = -13,
    CurrentDown = -14,
    Translucent = -15,
    Ladder = -16,
};

struct Plane {
    Vec3 normal;
    float distance = 0;

    float heightOf(Vec3 point) const { return glm::dot(normal, point) - distance; }
    Plane flipped() const { return {-normal, -distance}; }
};

// A node of a collision tree. A child is a node's index, or if negative a Contents. The front is first.
struct ClipNode {
    Plane plane;
    std::array<int32_t, 2> children{};
};

// A node of the visible tree. A child is a node's index, or if negative ~leaf. The front is first.
struct Node {
    Plane plane;
    std::array<int32_t, 2> children{};
    Box bounds;
    int firstFace = 0;  // The faces that lie in the plane.
    int faceCount = 0;
};

// Leaf 0 stands for all that is solid.
struct Leaf {
    Contents contents = Contents::Solid;
    int visibilityOffset = -1;  // Into Bsp::visibility, or -1 if it sees everything.
    Box bounds;
    int firstFace = 0;  // Into Bsp::leafFaces.
    int faceCount = 0;
};

enum class TextureKind { Plain, Masked, Water, Sky };

struct MapTexture {
    std::string name;  // In lower case.
    IVec2 size;        // The texels that one repeat spans. A stand-in's image has another size.
    TextureKind kind = TextureKind::Plain;
    IndexedImage image;  // parseBsp leaves it empty if it lies in a WAD. ModelCache fills every one.

    // For "+" textures, indices into Bsp::textures: the cycle that this one is part of, at ten a second,
    // and the one shown while the entity's frame is not 0. For "-" textures, `frames` are the random tiles.
    std::vector<int> frames;
    std::vector<int> alternateFrames;
};

// How a texture lies on a face.
struct TextureMapping {
    Vec4 s;
    Vec4 t;
    int texture = 0;
    bool unlit = false;  // Sky and water have no lightmap.

    Vec2 texelAt(Vec3 point) const {
        return {glm::dot(Vec3(s), point) + s.w, glm::dot(Vec3(t), point) + t.w};
    }
};

struct Face {
    Plane plane;          // Its normal points out of the visible side.
    int firstCorner = 0;  // Into Bsp::corners. Convex, and clockwise from the visible side.
    int cornerCount = 0;  // Can be under 3.
    int mapping = 0;

    // Sample (x, y) lies at texel (lightmapOrigin + (x, y)) * kLuxelSize. The size is zero if unlit.
    IVec2 lightmapOrigin;
    IVec2 lightmapSize;
    int lightOffset = 0;  // Into Bsp::lighting.
    int styleCount = 0;   // One lightmap for each. With none the face is black, unless the map has no light.
    std::array<uint8_t, 4> styles{};
};

// The world (the first), or the brushes of one entity, which names it "*1", "*2" and so on.
struct Submodel {
    Box bounds;  // One unit larger all round than the file says, as game libraries expect.
    int firstFace = 0;
    int faceCount = 0;

    // Hull 0's is in Bsp::nodes and Bsp::pointNodes. The others' are in Bsp::clipNodes, or are a Contents.
    std::array<int32_t, kHullCount> roots{};
};

struct Bsp {
    std::string name;       // "maps/c0a2.bsp"
    uint32_t checksum = 0;  // CRC-32 of the file.
    std::string entityText;
    std::vector<MapEntity> entities;  // At least the world.
    std::vector<Submodel> submodels;  // At least the world.

    std::vector<MapTexture> textures;
    std::vector<TextureMapping> mappings;
    std::vector<Vec3> corners;
    std::vector<Face> faces;
    std::vector<uint8_t> lighting;  // Red, green, blue. Empty if the map was never lit.

    std::vector<Node> nodes;
    std::vector<Leaf> leaves;
    std::vector<int> leafFaces;
    int visibleLeafCount = 0;         // Leaves 1 to this are the world's. Submodels' leaves follow.
    std::vector<uint8_t> visibility;  // Compressed: see world/visibility.h.

    std::vector<ClipNode> pointNodes;  // `nodes` again, as a collision tree.
    std::vector<ClipNode> clipNodes;

    std::span<const Vec3> cornersOf(const Face& face) const {
        return std::span(corners).subspan(face.firstCorner, face.cornerCount);
    }
    std::span<const int> facesOf(const Leaf& leaf) const {
        return std::span(leafFaces).subspan(leaf.firstFace, leaf.faceCount);
    }
    const MapTexture& textureOf(const Face& face) const { return textures[mappings[face.mapping].texture]; }

    // Row by row, for `layer` below face.styleCount.
    std::span<const Rgb8> lightmapOf(const Face& face, int layer) const {
        const size_t samples = face.lightmapSize.x * face.lightmapSize.y;
        return {reinterpret_cast<const Rgb8*>(lighting.data() + face.lightOffset) + samples * layer, samples};
    }
};

Bsp parseBsp(ByteSpan file, std::string_view fileName);

// The WADs that the map asks for, as bare file names.
std::vector<std::string> wadNames(const Bsp& bsp);

}  // namespace fl::goldsrc
