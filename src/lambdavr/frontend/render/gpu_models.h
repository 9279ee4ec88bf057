// Maps, studio models, sprites and skies as the GPU holds them.
#pragma once

#include "lambdavr/frontend/render/world_culler.h"

namespace fl::render {

struct Geometry {
    VkBuffer vertices = nullptr;
    VkBuffer indices = nullptr;  // 32 bits each.

    bool operator==(const Geometry&) const = default;
};

// Only the thread that records frames may touch its lightmaps and its culler.
struct GpuMap {
    static std::shared_ptr<GpuMap> load(const Loader& loader, const goldsrc::Bsp& bsp,
                                        uint32_t framesInFlight);

    gpu::Buffer vertices;
    gpu::Buffer indices;
    std::vector<std::vector<BrushBatch>> batches;  // For each submodel.
    std::vector<TextureArray> textureArrays;
    LightmapLayout lightmapLayout;
    Lightmaps lightmaps;

    WorldCuller culler;
    std::vector<gpu::Buffer> visibleIndices;  // What the culler writes, for each frame in flight.
};

struct GpuStudio {
    static std::shared_ptr<GpuStudio> load(const Loader& loader, const goldsrc::StudioModel& model);

    struct Mesh {
        const goldsrc::StudioMesh* source = nullptr;
        uint32_t firstIndex = 0;
    };

    struct Material {
        uint32_t textureArray = 0;
        uint32_t layerAndFlags = 0;
        Coverage coverage = Coverage::Opaque;
    };

    gpu::Buffer vertices;
    gpu::Buffer indices;
    std::vector<std::vector<std::vector<Mesh>>> meshes;  // By body part, then by variant.
    std::vector<Material> materials;                     // For each texture.
    std::vector<TextureArray> textureArrays;
};

struct GpuSprite {
    static std::shared_ptr<GpuSprite> load(const Loader& loader, const goldsrc::Sprite& sprite);

    std::vector<ArrayLayer> frames;
    std::vector<TextureArray> textureArrays;
};

TextureArray loadSky(const Loader& loader, const scene::SkyBox& sky);

}  // namespace fl::render
