// A studio model's skins, and its strips and fans as indexed triangles.
#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/formats/mip_texture.h"
#include "goldsrc/formats/studio_file.h"

namespace fl::goldsrc {
namespace {

constexpr int kMaxTextures = 1024;
constexpr int kMaxSkins = 1024;
constexpr int kMaxVariants = 4096;
constexpr int kMaxMeshes = 16384;
constexpr int kMaxVectors = 65536;
constexpr int kMaxCorners = 2 << 20;

void readSkins(const FileView& file, StudioModel& model) {
    const mdl::Header header = mdl::readHeader(file);
    Budget texels(file, kMaxTexelsPerFile, "texels");
    for (const auto& record : mdl::readTable<mdl::Texture>(file, header.textures, kMaxTextures, "textures")) {
        IndexedImage image = readPixels(file, record.offset, record.width, record.height);
        texels.spend(std::ssize(image.indices));
        image.palette = readPalette(file, record.offset + std::ssize(image.indices), 256);
        const auto has = [&](int flag) { return (record.flags & flag) != 0; };
        model.textures.push_back({record.name.text(), has(mdl::kFlatShaded), has(mdl::kChrome),
                                  has(mdl::kFullBright), has(mdl::kAdditive), has(mdl::kMasked),
                                  std::move(image)});
    }

    file.limit(header.skins.count, kMaxSkins, "skins");
    file.require(header.skins.count > 0 && header.skinSlotCount > 0, "skins");
    for (int64_t skin = 0; skin < header.skins.count; ++skin) {
        const auto slots = file.records<uint16_t>(header.skins.offset + skin * header.skinSlotCount * 2,
                                                  header.skinSlotCount, kMaxTextures, "skins");
        for (const uint16_t texture : slots) file.require(texture < model.textures.size(), "skins");
        model.skins.emplace_back(slots.begin(), slots.end());
    }
}

void readSkinsFromCompanion(const FileView& file, const ReadCompanion& readCompanion, StudioModel& model) {
    try {
        const std::string name = mdl::companionName(file, "T");
        readSkins(FileView(readCompanion(name), name), model);
    } catch (const Error& error) {
        logWarning("{}", error.what());
        model.textures = {{.image = chequeredImage()}};
        model.skins = {std::vector<int>(kMaxTextures, 0)};
    }
}

class BodyReader {
public:
    BodyReader(const FileView& file, const StudioModel& model)
        : file_(file),
          model_(model),
          meshes_(file, kMaxMeshes, "meshes"),
          corners_(file, kMaxCorners, "corners"),
          vectors_(file, 2 * kMaxCorners, "vertices and normals") {}

    BodyVariant read(const mdl::Variant& record) {
        positions_ = readVectors(record.positions);
        normals_ = readVectors(record.normals);
        latestAtPosition_.assign(positions_.values.size(), -1);
        meshes_.spend(record.meshes.count);
        BodyVariant variant{.name = record.name.text()};
        for (const auto& mesh : mdl::readTable<mdl::Mesh>(file_, record.meshes, kMaxMeshes, "meshes")) {
            variant.meshes.push_back(readMesh(mesh));
        }
        return variant;
    }

private:
    struct Vectors {
        std::vector<Vec3> values;
        std::vector<uint8_t> bones;
    };

    // The corner that a vertex was made for, and the vertex before it at the same position.
    struct Made {
        mdl::Corner corner;
        int earlier;
    };

    Vectors readVectors(const mdl::BoundVectors& record) {
        Vectors vectors{file_.records<Vec3>(record.offset, record.count, kMaxVectors, "vertices"),
                        file_.records<uint8_t>(record.boneOffset, record.count, kMaxVectors, "vertices")};
        vectors_.spend(record.count);
        for (const uint8_t bone : vectors.bones) file_.require(bone < model_.bones.size(), "vertices");
        // Model compilers write NaN as the normal of a triangle without area.
        std::replace_if(
            vectors.values.begin(), vectors.values.end(), [](Vec3 v) { return !isSane(v); }, Vec3(0, 0, 1));
        return vectors;
    }

    // Equal corners share a vertex. The search is cut short, where a hash table could be made to crawl.
    uint32_t vertexFor(mdl::Corner corner, StudioMesh& mesh) {
        constexpr int kLongestSearch = 32;
        file_.require(corner.position < positions_.values.size() && corner.normal < normals_.values.size(),
                      "triangles");
        const auto firstOfMesh = static_cast<int>(made_.size() - mesh.vertices.size());
        int& latest = latestAtPosition_[corner.position];
        for (int at = latest, step = 0; at >= firstOfMesh && step < kLongestSearch;
             at = made_[at].earlier, ++step) {
            if (made_[at].corner == corner) return at - firstOfMesh;
        }
        made_.push_back({corner, std::exchange(latest, static_cast<int>(made_.size()))});
        mesh.vertices.push_back({positions_.values[corner.position], normals_.values[corner.normal],
                                 Vec2(corner.s, corner.t), positions_.bones[corner.position],
                                 normals_.bones[corner.normal]});
        return latest - firstOfMesh;
    }

    StudioMesh readMesh(const mdl::Mesh& record) {
        file_.require(isIndex(record.skinSlot, model_.skins[0].size()), "meshes");
        StudioMesh mesh{.skinSlot = record.skinSlot};
        for (int64_t position = record.stripOffset;;) {
            const int count = file_.record<int16_t>(position, "triangles");
            if (count == 0) return mesh;
            position += 2;
            corners_.spend(std::abs(count));

            std::array<uint32_t, 2> edge{};
            for (int i = 0; i < std::abs(count); ++i, position += sizeof(mdl::Corner)) {
                const uint32_t vertex = vertexFor(file_.record<mdl::Corner>(position, "triangles"), mesh);
                if (i >= 2) mesh.indices.insert(mesh.indices.end(), {edge[0], edge[1], vertex});
                // A fan keeps its first corner. A strip replaces each end in turn, which keeps its winding.
                edge[count < 0 ? std::min(i, 1) : i % 2] = vertex;
            }
        }
    }

    const FileView& file_;
    const StudioModel& model_;
    Budget meshes_;
    Budget corners_;
    Budget vectors_;
    Vectors positions_;
    Vectors normals_;
    std::vector<Made> made_;  // For the vertices of all meshes so far.
    std::vector<int> latestAtPosition_;
};

}  // namespace

void mdl::readBodies(const FileView& file, const Header& header, const ReadCompanion& readCompanion,
                     StudioModel& model) {
    if (header.textures.count != 0) {
        readSkins(file, model);
    } else {
        readSkinsFromCompanion(file, readCompanion, model);
    }

    BodyReader reader(file, model);
    Budget variants(file, kMaxVariants, "body variants");
    for (const auto& record : readTable<BodyPart>(file, header.bodyParts, kMaxBodyParts, "body parts")) {
        // Game libraries divide by both.
        file.require(record.base > 0 && record.variantCount > 0, "body parts");
        variants.spend(record.variantCount);
        goldsrc::BodyPart part{.name = record.name.text(), .base = record.base};
        for (const auto& variant : file.records<Variant>(record.variantOffset, record.variantCount,
                                                         kMaxVariants, "body variants")) {
            part.variants.push_back(reader.read(variant));
        }
        model.bodyParts.push_back(std::move(part));
    }
}

}  // namespace fl::goldsrc
