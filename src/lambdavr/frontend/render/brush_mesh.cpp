#include "lambdavr/frontend/render/brush_mesh.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <tuple>

#include "core/base/error.h"

namespace fl::render {
namespace {

using goldsrc::Face;
using goldsrc::MapTexture;
using goldsrc::TextureKind;
using Polygon = std::vector<Vec3>;

constexpr size_t kMaxVertices = 4 << 20;

// Animations repeat and stretch textures, so the limits on a map's file do not bound this.
constexpr size_t kMaxTexels = 64 << 20;

// Water is cut into cells of this many units, so that waves can bend it. Its texture repeats every 64 texels.
constexpr float kWaterCell = 64;
constexpr float kMaxWaterExtent = 1 << 16;

struct Material {
    TextureKind kind = TextureKind::Plain;
    uint32_t textureArray = 0;
    std::array<uint8_t, 4> cycles{0, 1, 0, 1};
};

// The part of a convex polygon on one side of a plane across an axis.
Polygon clipped(const Polygon& polygon, int axis, float at, float side) {
    Polygon kept;
    for (size_t index = 0; index < polygon.size(); ++index) {
        const Vec3& from = polygon[index];
        const Vec3& to = polygon[(index + 1) % polygon.size()];
        const float fromHeight = (from[axis] - at) * side;
        const float toHeight = (to[axis] - at) * side;
        if (fromHeight >= 0) kept.push_back(from);
        if (fromHeight * toHeight < 0) {
            kept.push_back(glm::mix(from, to, fromHeight / (fromHeight - toHeight)));
            kept.back()[axis] = at;
        }
    }
    return kept;
}

std::vector<Polygon> cutIntoStrips(Polygon polygon, int axis) {
    const auto [least, most] = std::ranges::minmax(polygon, {}, [axis](Vec3 corner) { return corner[axis]; });
    std::vector<Polygon> strips;
    if (least[axis] > -kMaxWaterExtent && most[axis] < kMaxWaterExtent) {
        for (auto cell = static_cast<int>(std::floor(least[axis] / kWaterCell)) + 1;; ++cell) {
            const float at = static_cast<float>(cell) * kWaterCell;
            if (at >= most[axis]) break;
            strips.push_back(clipped(polygon, axis, at, -1));
            polygon = clipped(polygon, axis, at, 1);
        }
    }
    strips.push_back(std::move(polygon));
    return strips;
}

// Neighbouring repeats of a "-" texture get different tiles, the same ones in every run.
size_t randomTile(IVec2 repeat, size_t tileCount) {
    const uint32_t hash =
        static_cast<uint32_t>(repeat.x) * 0x9e3779b1u ^ static_cast<uint32_t>(repeat.y) * 0x85ebca6bu;
    return (hash >> 16) % tileCount;
}

class MeshBuilder {
public:
    MeshBuilder(const goldsrc::Bsp& bsp, const LightmapLayout& lightmaps, TextureArrayBuilder& textureArrays)
        : bsp_(bsp), lightmaps_(lightmaps), textureArrays_(textureArrays) {}

    BrushMesh build() && {
        mesh_.worldFaces.resize(bsp_.faces.size());
        for (const goldsrc::Submodel& submodel : bsp_.submodels) addSubmodel(submodel, mesh_.batches.empty());
        return std::move(mesh_);
    }

private:
    void addSubmodel(const goldsrc::Submodel& submodel, bool world) {
        std::vector<std::pair<int, Material>> faces;
        for (int index = submodel.firstFace; index < submodel.firstFace + submodel.faceCount; ++index) {
            const Face& face = bsp_.faces[index];
            if (face.cornerCount < 3 || (!world && isHiddenWater(face, submodel))) continue;
            faces.emplace_back(index, materialOf(face));
        }
        std::ranges::sort(faces, {}, [](const auto& face) {
            return std::tuple(face.second.kind, face.second.textureArray, face.first);
        });

        std::vector<BrushBatch>& batches = mesh_.batches.emplace_back();
        for (const auto& [face, material] : faces) {
            const uint32_t firstIndex = gpu::countOf(mesh_.indices);
            if (batches.empty() || batches.back().kind != material.kind ||
                batches.back().textureArray != material.textureArray) {
                batches.push_back({material.kind, material.textureArray, firstIndex});
            }
            addFace(face, material);
            const uint32_t indexCount = gpu::countOf(mesh_.indices) - firstIndex;
            batches.back().indexCount += indexCount;
            if (world) mesh_.worldFaces[face] = {gpu::countOf(batches) - 1, firstIndex, indexCount};
        }
        if (world) mesh_.worldIndexCount = gpu::countOf(mesh_.indices);
    }

    // Of an entity's water GoldSrc shows only the top, from both sides.
    bool isHiddenWater(const Face& face, const goldsrc::Submodel& submodel) const {
        if (bsp_.textureOf(face).kind != TextureKind::Water) return false;
        return face.plane.normal.z < 0.99f || face.plane.distance <= submodel.bounds.min.z + 2;
    }

    Material materialOf(const Face& face) {
        const MapTexture& texture = bsp_.textureOf(face);
        if (texture.kind == TextureKind::Sky) return {.kind = TextureKind::Sky};

        std::vector<int> frames = texture.frames;
        if (frames.empty()) {
            frames = {bsp_.mappings[face.mapping].texture};
        } else if (texture.name.starts_with('-')) {
            const Vec2 repeat = Vec2(face.lightmapOrigin) * float{goldsrc::kLuxelSize} / Vec2(texture.size);
            frames = {frames[randomTile(glm::floor(repeat), frames.size())]};
        }
        const size_t plainCount = frames.size();
        const size_t toggledCount = texture.alternateFrames.size();
        frames.insert(frames.end(), texture.alternateFrames.begin(), texture.alternateFrames.end());

        const ArrayLayer place = placeOf(frames);
        const auto byte = [](size_t value) { return static_cast<uint8_t>(value); };
        return {texture.kind,
                place.textureArray,
                {byte(place.layer), byte(plainCount), byte(place.layer + (toggledCount > 0 ? plainCount : 0)),
                 byte(toggledCount > 0 ? toggledCount : plainCount)}};
    }

    ArrayLayer placeOf(const std::vector<int>& frames) {
        const auto [entry, added] = places_.try_emplace(frames);
        if (added) {
            texels_ += frames.size() * bsp_.textures[frames.front()].image.indices.size();
            if (texels_ > kMaxTexels)
                fail("{} needs over {} texels to draw; make its textures smaller", bsp_.name, kMaxTexels);
            std::vector<Image> images;
            for (const int frame : frames) {
                const MapTexture& texture = bsp_.textures[frame];
                images.push_back(decodeTexture(texture.image, texture.kind == TextureKind::Masked));
            }
            entry->second = textureArrays_.add(images);
        }
        return entry->second;
    }

    void addFace(int face, const Material& material) {
        const std::span<const Vec3> corners = bsp_.cornersOf(bsp_.faces[face]);
        if (material.kind != TextureKind::Water) {
            addPolygon(face, material, corners);
            return;
        }
        for (const Polygon& strip : cutIntoStrips({corners.begin(), corners.end()}, 0)) {
            if (strip.empty()) continue;
            for (const Polygon& cell : cutIntoStrips(strip, 1)) addPolygon(face, material, cell);
        }
    }

    void addPolygon(int face, const Material& material, std::span<const Vec3> corners) {
        if (mesh_.vertices.size() > kMaxVertices) {
            fail("{} needs over {} vertices to draw; split the map", bsp_.name, kMaxVertices);
        }
        const goldsrc::TextureMapping& mapping = bsp_.mappings[bsp_.faces[face].mapping];
        const MapTexture& texture = bsp_.textures[mapping.texture];
        const Vec2 repeat = material.kind == TextureKind::Water ? Vec2(kWaterCell) : Vec2(texture.size);
        const bool scrolls = texture.name.starts_with("scroll") || texture.name.starts_with("{scroll");

        const uint32_t first = gpu::countOf(mesh_.vertices);
        for (const Vec3& corner : corners) {
            const Vec2 texel = mapping.texelAt(corner);
            mesh_.vertices.push_back({corner, texel / repeat, lightmaps_.uvOf(face, texel),
                                      scrolls ? 1 / repeat.x : 0, material.cycles});
        }
        for (uint32_t corner = 2; corner < corners.size(); ++corner) {
            mesh_.indices.insert(mesh_.indices.end(), {first, first + corner - 1, first + corner});
        }
    }

    const goldsrc::Bsp& bsp_;
    const LightmapLayout& lightmaps_;
    TextureArrayBuilder& textureArrays_;
    std::map<std::vector<int>, ArrayLayer> places_;  // By the textures in an animation.
    size_t texels_ = 0;
    BrushMesh mesh_;
};

}  // namespace

BrushMesh buildBrushMesh(const goldsrc::Bsp& bsp, const LightmapLayout& lightmaps,
                         TextureArrayBuilder& textureArrays) {
    return MeshBuilder(bsp, lightmaps, textureArrays).build();
}

}  // namespace fl::render
