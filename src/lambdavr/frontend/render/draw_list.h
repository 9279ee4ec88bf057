// The draws of one frame. They are added in any order, then sorted, merged and recorded.
#pragma once

#include <bit>
#include <limits>

#include "lambdavr/frontend/render/gpu_models.h"

namespace fl::render {

// Where a thing comes within each coverage: opaque ones from front to back, blended ones from back to front.
struct Order {
    uint32_t band = 0;
    float distanceSquared = 0;

    uint32_t within(Coverage coverage) const {
        return coverage == Coverage::Blended ? ~std::bit_cast<uint32_t>(distanceSquared) : band;
    }
};

constexpr Order kFarthest{.distanceSquared = std::numeric_limits<float>::max()};

struct Draw {
    Shader shader = Shader::Brush;
    Coverage coverage = Coverage::Opaque;
    Geometry geometry;
    const gpu::DescriptorSet* lightmaps = nullptr;  // Either is null if the shader reads none.
    const gpu::DescriptorSet* textureArray = nullptr;
    uint32_t constants = 0;  // From DrawList::addConstants.
    uint32_t firstInstance = 0;
    uint32_t firstIndex = 0;
    uint32_t indexCount = 0;
};

// It keeps its memory from frame to frame.
class DrawList {
public:
    // Of a default DrawConstants.
    static constexpr uint32_t kDefaultConstants = 0;

    void clear();
    uint32_t addConstants(const DrawConstants& constants);

    // Draws of equal order stay as they were added.
    void add(const Draw& draw, Order order);

    // Inside the pass, with the frame's set bound. Covers every pixel, and adds to the draws and triangles of
    // `stats`.
    void record(VkCommandBuffer commands, const Pipelines& pipelines, FrameStats& stats);

private:
    std::vector<DrawConstants> constants_;
    std::vector<Draw> draws_;
    std::vector<uint64_t> keys_;  // From the top: coverage, order, index into draws_.
};

}  // namespace fl::render
