// Graphics pipelines for dynamic rendering, from the few settings that vary between ours.
#pragma once

#include "graphics/gpu/device.h"

namespace fl::gpu {

using Spirv = std::span<const uint32_t>;

enum class Blend {
    None,
    Premultiplied,  // source + destination * (1 - source alpha)
    Add,            // source + destination
    Atop,           // As Premultiplied, but only where there is a destination, whose alpha stays.
    Multiply,       // destination * (source + 1 - source alpha)
    Fade,           // destination * (1 - source alpha)
    OnlyAlpha,      // The source's alpha, and the destination's colour.
};

// Depth is reversed, 1 at the near plane and 0 at infinity, so the test is always "greater or equal".
enum class Depth { Off, Test, TestAndWrite };

struct PipelineShape {
    VkPipelineLayout layout = nullptr;
    Spirv vertexShader;
    Spirv fragmentShader;
    std::vector<uint32_t> constants;  // Specialisation constant n, for both stages.

    std::vector<VkVertexInputBindingDescription> vertexBuffers;
    std::vector<VkVertexInputAttributeDescription> attributes;
    VkPrimitiveTopology topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST;
    VkCullModeFlags cull = VK_CULL_MODE_NONE;
    VkFrontFace frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE;

    Blend blend = Blend::None;
    Depth depth = Depth::Off;
    bool alphaToCoverage = false;  // The samples covered get an alpha of 1, if the GPU can do that.

    VkFormat colourFormat = VK_FORMAT_UNDEFINED;
    VkFormat depthFormat = VK_FORMAT_UNDEFINED;
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_1_BIT;
    uint32_t viewMask = 0;

    Foveation foveation = Foveation::None;  // What its passes may have.
    bool fullRate = false;                  // Ignores a shading-rate attachment.
};

Pipeline makePipeline(const Device& device, const PipelineShape& shape);

}  // namespace fl::gpu
