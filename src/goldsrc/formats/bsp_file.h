// The lumps of a BSP file, and the steps that turn them into a Bsp.
#pragma once

#include "goldsrc/files/file_view.h"
#include "goldsrc/formats/bsp.h"

namespace fl::goldsrc {

enum class Lump {
    Entities,
    Planes,
    Textures,
    Vertices,
    Visibility,
    Nodes,
    Mappings,
    Faces,
    Lighting,
    ClipNodes,
    Leaves,
    LeafFaces,
    Edges,
    FaceEdges,
    Submodels,
};

class BspFile : public FileView {
public:
    BspFile(ByteSpan bytes, std::string_view name);

    int64_t offsetOf(Lump lump) const { return lumps_[static_cast<size_t>(lump)].offset; }
    int64_t sizeOf(Lump lump) const { return lumps_[static_cast<size_t>(lump)].size; }

    template <typename T>
    std::vector<T> lump(Lump which, int64_t most, const char* what) const {
        require(sizeOf(which) % sizeof(T) == 0, what);
        return records<T>(offsetOf(which), sizeOf(which) / static_cast<int64_t>(sizeof(T)), most, what);
    }

    std::string_view text(Lump lump) const { return asText(slice(offsetOf(lump), sizeOf(lump), "lumps")); }

private:
    struct Extent {
        int32_t offset;
        int32_t size;
    };

    std::array<Extent, 15> lumps_{};
};

// What a 16-bit index can reach, which limits most lumps.
constexpr int kMaxIndexed = 65536;

void readSurfaces(const BspFile& file, std::span<const Plane> planes, Bsp& bsp);

// After readSurfaces.
void readTrees(const BspFile& file, std::span<const Plane> planes, Bsp& bsp);

}  // namespace fl::goldsrc
