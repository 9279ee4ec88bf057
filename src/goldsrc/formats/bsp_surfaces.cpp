// What a map looks like: its textures, faces and lightmaps.
#include <limits>
#include <map>

#include "core/base/text.h"
#include "goldsrc/formats/bsp_file.h"
#include "goldsrc/formats/mip_texture.h"

namespace fl::goldsrc {
namespace {

constexpr int kMaxTextures = 8192;
constexpr int kMaxEdges = 1 << 20;
constexpr int kMaxCorners = 1 << 21;
constexpr int kMaxLightSamples = 16 << 20;
constexpr uint8_t kNoStyle = 255;

struct MappingRecord {
    Vec4 s;
    Vec4 t;
    int32_t texture;
    int32_t flags;
};

struct FaceRecord {
    uint16_t plane;
    uint16_t flipped;
    int32_t firstEdge;
    uint16_t edgeCount;
    uint16_t mapping;
    std::array<uint8_t, 4> styles;
    int32_t lightOffset;
};

TextureKind kindOf(std::string_view name) {
    if (name.starts_with("sky")) return TextureKind::Sky;
    if (name.starts_with('{')) return TextureKind::Masked;
    const bool liquid = name.starts_with('!') || name.starts_with('*') || name.starts_with("water") ||
                        name.starts_with("laser");
    return liquid ? TextureKind::Water : TextureKind::Plain;
}

MapTexture unnamedTexture() {
    IndexedImage image = chequeredImage();
    return {.size = {image.width, image.height}, .image = std::move(image)};
}

// "+0fan" to "+9fan" are one cycle and "+afan" to "+jfan" its alternate. "-0rock" and so on are random tiles.
void linkFrames(std::vector<MapTexture>& textures) {
    std::map<std::string, std::map<char, int>> families;
    for (int i = 0; i < std::ssize(textures); ++i) {
        const std::string& name = textures[i].name;
        if (name.size() >= 2 && (name[0] == '+' || name[0] == '-'))
            families[name[0] + name.substr(2)][name[1]] = i;
    }
    for (const auto& [stem, members] : families) {
        std::vector<int> numbered;
        std::vector<int> lettered;
        for (const auto& [frame, index] : members) {
            if (frame >= '0' && frame <= '9') numbered.push_back(index);
            if (frame >= 'a' && frame <= 'j') lettered.push_back(index);
        }
        const auto link = [&](const std::vector<int>& cycle, const std::vector<int>& other) {
            for (const int index : cycle) {
                textures[index].frames = cycle;
                textures[index].alternateFrames = other;
            }
        };
        link(numbered, lettered);
        link(lettered, numbered);
    }
}

std::vector<MapTexture> readTextures(const BspFile& file) {
    const int64_t start = file.offsetOf(Lump::Textures);
    const int count = file.sizeOf(Lump::Textures) == 0 ? 0 : file.record<int32_t>(start, "textures");
    Budget texels(file, kMaxTexelsPerFile, "texels");

    std::vector<MapTexture> textures;
    for (const int32_t offset : file.records<int32_t>(start + 4, count, kMaxTextures, "textures")) {
        // Compilers write -1, or a size of zero, for a texture that they could not find.
        const auto record =
            offset == -1 ? MipTextureRecord{} : file.record<MipTextureRecord>(start + offset, "textures");
        MapTexture& texture = textures.emplace_back(unnamedTexture());
        texture.name = toLower(record.name.text());
        texture.kind = kindOf(texture.name);
        if (record.width == 0 || record.height == 0) continue;

        texture.size = {record.width, record.height};
        file.require(record.width > 0 && record.height > 0, "textures");
        texture.image = record.levelOffsets[0] == 0 ? IndexedImage() : readMipTexture(file, start + offset);
        texels.spend(std::ssize(texture.image.indices));
    }
    if (textures.empty()) textures.push_back(unnamedTexture());
    linkFrames(textures);
    return textures;
}

void readMappings(const BspFile& file, Bsp& bsp) {
    for (const auto& [s, t, texture, flags] :
         file.lump<MappingRecord>(Lump::Mappings, kMaxIndexed, "texture mappings")) {
        file.require(isSane(Vec3(s)) && isSane(s.w) && isSane(Vec3(t)) && isSane(t.w) &&
                         isIndex(texture, bsp.textures.size()),
                     "texture mappings");
        bsp.mappings.push_back({s, t, texture, (flags & 1) != 0});
    }
}

std::vector<Vec3> readCorners(const BspFile& file) {
    const auto vertices = file.lump<Vec3>(Lump::Vertices, kMaxIndexed, "vertices");
    const auto edges = file.lump<std::array<uint16_t, 2>>(Lump::Edges, kMaxEdges, "edges");
    const auto faceEdges = file.lump<int32_t>(Lump::FaceEdges, kMaxCorners, "edges");

    std::vector<Vec3> corners;
    corners.reserve(faceEdges.size());
    for (const int64_t edge : faceEdges) {
        file.require(isIndex(std::abs(edge), edges.size()), "edges");
        const uint16_t vertex = edges[std::abs(edge)][edge < 0 ? 1 : 0];
        file.require(vertex < vertices.size() && isSane(vertices[vertex]), "vertices");
        corners.push_back(vertices[vertex]);
    }
    return corners;
}

// The file does not hold a lightmap's size, so this must round as the compilers did: they summed in the
// x87's wide registers and stored a float. Otherwise a face that ends on a luxel gains a row, and shears.
float compilersTexel(Vec4 axis, Vec3 point) {
    const glm::dvec3 terms = glm::dvec3(Vec3(axis)) * glm::dvec3(point);
    return static_cast<float>(terms.x + terms.y + terms.z + axis.w);
}

void placeLightmap(const Bsp& bsp, const FaceRecord& record, Face& face) {
    const TextureMapping& mapping = bsp.mappings[face.mapping];
    if (mapping.unlit || face.cornerCount == 0) return;

    Vec2 low(std::numeric_limits<float>::max());
    Vec2 high = -low;
    for (const Vec3& corner : bsp.cornersOf(face)) {
        const Vec2 texel(compilersTexel(mapping.s, corner), compilersTexel(mapping.t, corner));
        low = glm::min(low, texel);
        high = glm::max(high, texel);
    }
    low = glm::floor(low / float{kLuxelSize});
    const Vec2 size = glm::ceil(high / float{kLuxelSize}) - low + 1.0f;
    if (std::max(size.x, size.y) > kMaxLightmapSide || !isSane(Vec3(low, 0))) return;
    face.lightmapOrigin = low;
    face.lightmapSize = size;

    // Maps in the wild have faces whose light runs off the end of the lump. They keep the layers that fit.
    const int layerBytes = face.lightmapSize.x * face.lightmapSize.y * 3;
    for (const uint8_t style : record.styles) {
        if (style == kNoStyle ||
            !isRange(record.lightOffset, (face.styleCount + 1) * layerBytes, bsp.lighting.size()))
            break;
        face.lightOffset = record.lightOffset;
        face.styles[face.styleCount++] = style;
    }
}

}  // namespace

void readSurfaces(const BspFile& file, std::span<const Plane> planes, Bsp& bsp) {
    bsp.textures = readTextures(file);
    readMappings(file, bsp);
    bsp.corners = readCorners(file);
    bsp.lighting = file.lump<uint8_t>(Lump::Lighting, 4 * kMaxLightSamples, "bytes of lighting");

    Budget corners(file, kMaxCorners, "corners");
    Budget samples(file, kMaxLightSamples, "lightmap samples");
    const auto records = file.lump<FaceRecord>(Lump::Faces, kMaxIndexed, "faces");
    bsp.faces.reserve(records.size());
    for (const FaceRecord& record : records) {
        file.require(record.plane < planes.size() && record.mapping < bsp.mappings.size() &&
                         isRange(record.firstEdge, record.edgeCount, bsp.corners.size()),
                     "faces");
        corners.spend(record.edgeCount);
        const Plane& plane = planes[record.plane];
        Face face{record.flipped != 0 ? plane.flipped() : plane, record.firstEdge, record.edgeCount,
                  record.mapping};
        placeLightmap(bsp, record, face);
        samples.spend(face.lightmapSize.x * face.lightmapSize.y * std::max(face.styleCount, 1));
        bsp.faces.push_back(face);
    }
}

}  // namespace fl::goldsrc
