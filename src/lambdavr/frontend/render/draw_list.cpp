#include "lambdavr/frontend/render/draw_list.h"

#include <algorithm>

namespace fl::render {
namespace {

constexpr int kIndexBits = 30;
constexpr uint64_t kIndexMask = (uint64_t{1} << kIndexBits) - 1;

bool continues(const Draw& first, const Draw& second) {
    return first.firstIndex + first.indexCount == second.firstIndex && first.shader == second.shader &&
           first.coverage == second.coverage && first.geometry == second.geometry &&
           first.lightmaps == second.lightmaps && first.textureArray == second.textureArray &&
           first.constants == second.constants && first.firstInstance == second.firstInstance;
}

// Sets only the state that differs from the last draw's.
class Recorder {
public:
    Recorder(VkCommandBuffer commands, const Pipelines& pipelines, std::span<const DrawConstants> constants)
        : commands_(commands), pipelines_(pipelines), constants_(constants) {}

    void record(const Draw& draw) {
        VkPipelineLayout layout = pipelines_.sceneLayout();
        if (changes(pipeline_, pipelines_.scene(draw.shader, draw.coverage))) {
            vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        }
        if (changes(geometry_.vertices, draw.geometry.vertices)) {
            const VkDeviceSize start = 0;
            vkCmdBindVertexBuffers(commands_, 0, 1, &geometry_.vertices, &start);
        }
        if (changes(geometry_.indices, draw.geometry.indices)) {
            vkCmdBindIndexBuffer(commands_, geometry_.indices, 0, VK_INDEX_TYPE_UINT32);
        }
        if (draw.lightmaps != nullptr && changes(lightmaps_, draw.lightmaps)) {
            lightmaps_->bind(commands_, layout, kLightSet);
        }
        if (draw.textureArray != nullptr && changes(textureArray_, draw.textureArray))
            textureArray_->bind(commands_, layout, kTextureArraySet);
        if (changes(pushed_, &constants_[draw.constants])) gpu::pushConstants(commands_, layout, *pushed_);
        vkCmdDrawIndexed(commands_, draw.indexCount, pipelines_.instancesPerDraw(), draw.firstIndex, 0,
                         draw.firstInstance);
    }

    // Blackens what nothing solid has covered. Where a clear would write every pixel, this is nearly all
    // rejected.
    void recordBackdrop() {
        pipeline_ = pipelines_.scene(Shader::Backdrop, Coverage::Opaque);
        vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, pipeline_);
        vkCmdDraw(commands_, 6, 1, 0, 0);
    }

private:
    template <typename State>
    static bool changes(State& current, State wanted) {
        return std::exchange(current, wanted) != wanted;
    }

    VkCommandBuffer commands_;
    const Pipelines& pipelines_;
    std::span<const DrawConstants> constants_;

    VkPipeline pipeline_ = nullptr;
    Geometry geometry_;
    const gpu::DescriptorSet* lightmaps_ = nullptr;
    const gpu::DescriptorSet* textureArray_ = nullptr;
    const DrawConstants* pushed_ = nullptr;
};

}  // namespace

void DrawList::clear() {
    constants_.assign(1, DrawConstants{});
    draws_.clear();
    keys_.clear();
}

uint32_t DrawList::addConstants(const DrawConstants& constants) {
    constants_.push_back(constants);
    return gpu::countOf(constants_) - 1;
}

void DrawList::add(const Draw& draw, Order order) {
    if (draw.indexCount == 0) return;
    const uint64_t rank = static_cast<uint64_t>(draw.coverage) << 32 | order.within(draw.coverage);
    keys_.push_back(rank << kIndexBits | draws_.size());
    draws_.push_back(draw);
}

void DrawList::record(VkCommandBuffer commands, const Pipelines& pipelines, FrameStats& stats) {
    if (!std::ranges::is_sorted(keys_)) std::ranges::sort(keys_);  // An inset records them again.
    Recorder recorder(commands, pipelines, constants_);
    const auto recordAll = [&](std::span<const uint64_t> keys) {
        for (auto key = keys.begin(); key != keys.end();) {
            Draw draw = draws_[*key & kIndexMask];
            for (++key; key != keys.end() && continues(draw, draws_[*key & kIndexMask]); ++key) {
                draw.indexCount += draws_[*key & kIndexMask].indexCount;
            }
            recorder.record(draw);
            ++stats.draws;
            stats.triangles += draw.indexCount / 3;
        }
    };
    const auto blended = std::ranges::partition_point(
        keys_, [&](uint64_t key) { return draws_[key & kIndexMask].coverage != Coverage::Blended; });
    recordAll({keys_.begin(), blended});
    recorder.recordBackdrop();
    recordAll({blended, keys_.end()});
}

}  // namespace fl::render
