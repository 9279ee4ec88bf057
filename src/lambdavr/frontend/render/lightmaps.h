// A map's lightmaps in one atlas, with their light styles already mixed, so that a pixel of the scene costs
// one fetch however many styles its face has. The GPU mixes them again when a style changes.
#pragma once

#include <bitset>
#include <optional>

#include "lambdavr/frontend/render/texture_arrays.h"

namespace fl::render {

// Where each face's lightmap lies. Faces with a style other than 0 fill the last rows.
class LightmapLayout {
public:
    // Throws if they do not fit in the largest atlas.
    explicit LightmapLayout(const goldsrc::Bsp& bsp);

    // The atlas coordinates of a point on a face, from its texture coordinates.
    Vec2 uvOf(int face, Vec2 texel) const;

private:
    friend class Lightmaps;

    const goldsrc::Bsp& bsp_;
    IVec2 size_;
    std::vector<int> packed_;     // The faces that have a lightmap, in the order of their rows.
    std::vector<IVec2> corners_;  // For each face.
    size_t firstStyled_ = 0;      // Into packed_.
    int firstStyledRow_ = 0;
};

class Lightmaps {
public:
    Lightmaps(const Loader& loader, const LightmapLayout& layout);

    const gpu::DescriptorSet& set() const { return atlasSet_; }

    // Records a pass over the rows that `styles` have made stale, if there are any, and says whether it did.
    // `frame` holds the same styles and exponent.
    bool refresh(VkCommandBuffer commands, const Pipelines& pipelines, const gpu::DescriptorSet& frame,
                 const scene::LightStyles& styles, float exponent);

private:
    // The patches from one on, and the rows that they fill.
    struct Part {
        uint32_t firstPatch = 0;
        int firstRow = 0;
    };

    std::optional<Part> stalePart(const scene::LightStyles& styles) const;

    gpu::Texture atlas_;
    gpu::DescriptorSet atlasSet_;
    gpu::Buffer samples_;
    gpu::DescriptorSet samplesSet_;
    gpu::Buffer patches_;
    uint32_t patchCount_ = 0;
    Part styled_;
    std::bitset<scene::kLightStyleCount> usedStyles_;
    std::optional<scene::LightStyles> mixedStyles_;
    float mixedExponent_ = 1;
};

}  // namespace fl::render
