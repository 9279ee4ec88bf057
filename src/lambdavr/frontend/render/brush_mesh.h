// The triangles of a map: its world and its brush entities.
#pragma once

#include "lambdavr/frontend/render/lightmaps.h"
#include "lambdavr/frontend/render/shader_data.h"

namespace fl::render {

// Faces of one submodel that one draw can cover.
struct BrushBatch {
    goldsrc::TextureKind kind = goldsrc::TextureKind::Plain;
    uint32_t textureArray = 0;
    uint32_t firstIndex = 0;
    uint32_t indexCount = 0;
};

struct FaceTriangles {
    uint32_t batch = 0;  // Among the world's.
    uint32_t firstIndex = 0;
    uint32_t indexCount = 0;
};

struct BrushMesh {
    std::vector<BrushVertex> vertices;
    std::vector<uint32_t> indices;                 // By submodel, and in each by batch.
    std::vector<std::vector<BrushBatch>> batches;  // For each submodel.
    std::vector<FaceTriangles> worldFaces;         // For each of the map's faces; empty if not the world's.
    uint32_t worldIndexCount = 0;
};

// Adds the textures that the faces use to `texture arrays`. Throws if the map has too many triangles or
// texels.
BrushMesh buildBrushMesh(const goldsrc::Bsp& bsp, const LightmapLayout& lightmaps,
                         TextureArrayBuilder& textureArrays);

}  // namespace fl::render
