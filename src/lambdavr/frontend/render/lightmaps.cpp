#include "lambdavr/frontend/render/lightmaps.h"

#include <algorithm>
#include <bit>
#include <cmath>
#include <tuple>

#include "core/base/error.h"
#include "graphics/gpu/passes.h"
#include "lambdavr/frontend/render/shader_data.h"

namespace fl::render {
namespace {

using goldsrc::Face;

constexpr int kMaxAtlasSide = 8192;

// With multisampling a pixel's centre can lie off its face. Centroid sampling would cure that too, but costs
// a tiled GPU its texture prefetch.
constexpr int kBorder = 1;

// The first rows are for faces without a lightmap. They are cleared to what leaves a texture as it is.
constexpr float kNeutralLight = 0.75f;
constexpr IVec2 kNeutralLuxel{1, 1};
constexpr IVec2 kBlackLuxel{4, 1};
constexpr int kFirstRows = 3;

bool hasLightmap(const Face& face) {
    return face.styleCount > 0 && face.lightmapSize.x > 0 && face.lightmapSize.y > 0;
}

bool isStyled(const Face& face) {
    return face.styleCount > 1 || face.styles[0] != 0;
}

Vec4 clipCorners(IVec2 corner, IVec2 size, IVec2 atlas) {
    return Vec4(Vec2(corner - kBorder) / Vec2(atlas), Vec2(corner + size + kBorder) / Vec2(atlas)) * 2.0f -
           1.0f;
}

}  // namespace

LightmapLayout::LightmapLayout(const goldsrc::Bsp& bsp) : bsp_(bsp), corners_(bsp.faces.size()) {
    double area = 0;
    for (int index = 0; const Face& face : bsp.faces) {
        const bool unlit = bsp.lighting.empty() || bsp.mappings[face.mapping].unlit;
        corners_[index] = unlit ? kNeutralLuxel : kBlackLuxel;
        if (hasLightmap(face)) {
            packed_.push_back(index);
            area += (face.lightmapSize.x + 2 * kBorder) * (face.lightmapSize.y + 2 * kBorder);
        }
        ++index;
    }

    // Shelves, tallest first. Among equals the file's order stays, which keeps neighbours near in the cache.
    std::ranges::sort(packed_, {}, [&](int face) {
        return std::tuple(isStyled(bsp.faces[face]), -bsp.faces[face].lightmapSize.y, face);
    });
    const auto styled =
        std::ranges::partition_point(packed_, [&](int face) { return !isStyled(bsp.faces[face]); });
    firstStyled_ = styled - packed_.begin();

    const auto side = static_cast<int>(std::bit_ceil(static_cast<unsigned>(std::sqrt(area))));
    size_ = {std::clamp(side, 2 * goldsrc::kMaxLightmapSide, kMaxAtlasSide), kFirstRows};
    const auto shelve = [&](std::span<const int> faces) {
        IVec2 cursor(size_.x, 0);
        for (const int face : faces) {
            const IVec2 size = bsp.faces[face].lightmapSize + 2 * kBorder;
            if (cursor.x + size.x > size_.x) cursor = {0, std::exchange(size_.y, size_.y + size.y)};
            corners_[face] = cursor + kBorder;
            cursor.x += size.x;
        }
    };
    shelve({packed_.begin(), styled});
    firstStyledRow_ = size_.y;
    shelve({styled, packed_.end()});
    if (size_.y > kMaxAtlasSide) {
        fail("{}: its lightmaps exceed {} by {} samples; compile it with larger texture scales", bsp.name,
             kMaxAtlasSide, kMaxAtlasSide);
    }
}

Vec2 LightmapLayout::uvOf(int face, Vec2 texel) const {
    const Face& lit = bsp_.faces[face];
    const Vec2 luxel =
        hasLightmap(lit) ? texel / float{goldsrc::kLuxelSize} - Vec2(lit.lightmapOrigin) : Vec2(0);
    return (Vec2(corners_[face]) + luxel + 0.5f) / Vec2(size_);
}

Lightmaps::Lightmaps(const Loader& loader, const LightmapLayout& layout)
    : atlas_(loader.device,
             {.format = kLightmapFormat,
              .size = {static_cast<uint32_t>(layout.size_.x), static_cast<uint32_t>(layout.size_.y)},
              .usage = VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT}),
      atlasSet_(loader.device, loader.bindings.texture,
                {{.view = atlas_.view(), .sampler = loader.bindings.clamped}}) {
    std::vector<uint8_t> words = layout.bsp_.lighting;
    words.resize(words.size() / 4 * 4 + 4);
    samples_ = loader.buffer(words, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
    samplesSet_ = {loader.device, loader.bindings.lightSamples, {{.buffer = samples_}}};

    std::vector<LightPatch> patches{{.corners = clipCorners(kBlackLuxel, {1, 1}, layout.size_)}};
    styled_ = {static_cast<uint32_t>(patches.size() + layout.firstStyled_), layout.firstStyledRow_};
    for (const int index : layout.packed_) {
        const Face& face = layout.bsp_.faces[index];
        patches.push_back({clipCorners(layout.corners_[index], face.lightmapSize, layout.size_),
                           face.lightmapSize, face.lightOffset, face.styleCount, face.styles});
        for (const uint8_t style : std::span(face.styles).first(face.styleCount)) {
            if (style < usedStyles_.size()) usedStyles_.set(style);
        }
    }
    patches_ = loader.buffer(patches, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT);
    patchCount_ = gpu::countOf(patches);
}

std::optional<Lightmaps::Part> Lightmaps::stalePart(const scene::LightStyles& styles) const {
    if (!mixedStyles_) return Part{};
    for (size_t style = 0; style < styles.size(); ++style) {
        if (usedStyles_[style] && styles[style] != (*mixedStyles_)[style])
            return style == 0 ? Part{} : styled_;
    }
    return std::nullopt;
}

bool Lightmaps::refresh(VkCommandBuffer commands, const Pipelines& pipelines, const gpu::DescriptorSet& frame,
                        const scene::LightStyles& styles, float exponent) {
    const std::optional<Part> stale = exponent != mixedExponent_ ? Part{} : stalePart(styles);
    if (!stale) return false;

    const VkExtent2D size = atlas_.shape().size;
    const VkRect2D rows{{0, stale->firstRow}, {size.width, size.height - stale->firstRow}};
    gpu::transition(commands, atlas_, mixedStyles_ ? gpu::Use::Sampled : gpu::Use::None,
                    gpu::Use::ColourTarget);
    gpu::beginColourPass(commands, atlas_.view(), rows, VK_ATTACHMENT_LOAD_OP_CLEAR,
                         {{kNeutralLight, kNeutralLight, kNeutralLight, 1}});
    gpu::setViewport(commands, {.extent = size});
    vkCmdSetScissor(commands, 0, 1, &rows);
    vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, pipelines.lightmap());
    frame.bind(commands, pipelines.lightmapLayout(), kFrameSet);
    samplesSet_.bind(commands, pipelines.lightmapLayout(), kLightSet);
    const VkDeviceSize start = 0;
    vkCmdBindVertexBuffers(commands, 0, 1, patches_.address(), &start);
    vkCmdDraw(commands, 4, patchCount_ - stale->firstPatch, 0, stale->firstPatch);
    vkCmdEndRendering(commands);
    gpu::transition(commands, atlas_, gpu::Use::ColourTarget, gpu::Use::Sampled);
    mixedStyles_ = styles;
    mixedExponent_ = exponent;
    return true;
}

}  // namespace fl::render
