// Turns a Scene's sprites, effects, decals, shadows, fade, vignette and HUD into vertices and draws.
#pragma once

#include "lambdavr/frontend/render/asset_store.h"
#include "lambdavr/frontend/render/draw_list.h"

namespace fl::render {

// What does not fit in a frame is left out: the farthest sprites, the last effects and decals, never the HUD.
constexpr uint32_t kMaxQuadsPerFrame = 16384;
constexpr uint32_t kMaxDecalPiecesPerFrame = 4096;

// Both have four vertices to a quad.
struct QuadMemory {
    std::span<QuadVertex> vertices;
    Geometry geometry;
    std::span<BrushVertex> decalVertices;
    Geometry decalGeometry;
};

struct VisibleSprite {
    const scene::SpriteInstance* sprite;
    std::array<Vec3, 4> corners;
    Order order;
};

// For one frame.
class QuadBuilder {
public:
    QuadBuilder(const scene::Scene& scene, const GpuAssets& assets, const QuadMemory& memory,
                DrawList& draws);

    void addDecal(const scene::DecalPiece& piece, const GpuMap& map, uint32_t constants, Order order);
    void addShadows();

    // From far to near, the order of drawing, so that neighbours with one texture array merge into one draw.
    void addSprites(std::span<const VisibleSprite> sprites);

    // Last, because these cover everything else that blends.
    void addEffectsAndOverlays(const Head& head, const HandMotion& hands);

private:
    // A picture on the GPU.
    struct Place {
        const gpu::DescriptorSet* textureArray;
        uint32_t layer;
    };

    Place placeOf(const scene::Picture& picture);
    void add(const scene::Quad& quad, float depthScale, Order order, Shader shader = Shader::Quad);
    void addFade();
    void addVignette(const Head& head);
    void addHud(const Head& head);

    const scene::Scene& scene_;
    const GpuAssets& assets_;
    const QuadMemory& memory_;
    DrawList& draws_;
    std::span<const scene::Quad> hud_;
    uint32_t roomBelowOverlays_;
    uint32_t quadCount_ = 0;
    uint32_t decalCount_ = 0;
    const goldsrc::Model* lastSprite_ = nullptr;
    const GpuSprite* lastLoaded_ = nullptr;
};

}  // namespace fl::render
