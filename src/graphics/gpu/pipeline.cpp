#include "graphics/gpu/pipeline.h"

#include <array>

namespace fl::gpu {
namespace {

using ShaderModule = Owned<VkShaderModule, vkDestroyShaderModule>;

ShaderModule makeModule(const Device& device, Spirv code) {
    const VkShaderModuleCreateInfo info{.sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO,
                                        .codeSize = code.size_bytes(),
                                        .pCode = code.data()};
    return {device, vkCreateShaderModule, info, "loading a shader"};
}

VkPipelineShaderStageCreateInfo stageOf(VkShaderStageFlagBits stage, VkShaderModule shader,
                                        const VkSpecializationInfo& constants) {
    return {.sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO,
            .stage = stage,
            .module = shader,
            .pName = "main",
            .pSpecializationInfo = &constants};
}

VkPipelineColorBlendAttachmentState blendStateOf(Blend blend) {
    if (blend == Blend::OnlyAlpha) return {.colorWriteMask = VK_COLOR_COMPONENT_A_BIT};
    const VkBlendFactor kept =
        blend == Blend::Add ? VK_BLEND_FACTOR_ONE : VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA;
    VkBlendFactor added = VK_BLEND_FACTOR_ONE;
    if (blend == Blend::Atop) added = VK_BLEND_FACTOR_DST_ALPHA;
    if (blend == Blend::Multiply) added = VK_BLEND_FACTOR_DST_COLOR;
    if (blend == Blend::Fade) added = VK_BLEND_FACTOR_ZERO;
    return {.blendEnable = blend != Blend::None,
            .srcColorBlendFactor = added,
            .dstColorBlendFactor = kept,
            .srcAlphaBlendFactor = added,
            .dstAlphaBlendFactor = kept,
            .colorWriteMask = VK_COLOR_COMPONENT_R_BIT | VK_COLOR_COMPONENT_G_BIT | VK_COLOR_COMPONENT_B_BIT |
                              VK_COLOR_COMPONENT_A_BIT};
}

VkPipelineCreateFlags flagsFor(Foveation foveation) {
    switch (foveation) {
        case Foveation::None: break;
        case Foveation::ShadingRate:
            return VK_PIPELINE_CREATE_RENDERING_FRAGMENT_SHADING_RATE_ATTACHMENT_BIT_KHR;
        case Foveation::DensityMap:
            return VK_PIPELINE_CREATE_RENDERING_FRAGMENT_DENSITY_MAP_ATTACHMENT_BIT_EXT;
    }
    return 0;
}

constexpr VkPipelineFragmentShadingRateStateCreateInfoKHR kRateFromAttachment{
    .sType = VK_STRUCTURE_TYPE_PIPELINE_FRAGMENT_SHADING_RATE_STATE_CREATE_INFO_KHR,
    .fragmentSize = {1, 1},
    .combinerOps = {VK_FRAGMENT_SHADING_RATE_COMBINER_OP_KEEP_KHR,
                    VK_FRAGMENT_SHADING_RATE_COMBINER_OP_REPLACE_KHR}};

}  // namespace

Pipeline makePipeline(const Device& device, const PipelineShape& shape) {
    std::vector<VkSpecializationMapEntry> entries(shape.constants.size());
    for (uint32_t id = 0; id < entries.size(); ++id) entries[id] = {id, id * 4, 4};
    const VkSpecializationInfo constants{countOf(entries), entries.data(), entries.size() * 4,
                                         shape.constants.data()};
    const ShaderModule vertex = makeModule(device, shape.vertexShader);
    const ShaderModule fragment = makeModule(device, shape.fragmentShader);
    const std::array stages{stageOf(VK_SHADER_STAGE_VERTEX_BIT, vertex, constants),
                            stageOf(VK_SHADER_STAGE_FRAGMENT_BIT, fragment, constants)};

    const VkPipelineVertexInputStateCreateInfo input{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO,
        .vertexBindingDescriptionCount = countOf(shape.vertexBuffers),
        .pVertexBindingDescriptions = shape.vertexBuffers.data(),
        .vertexAttributeDescriptionCount = countOf(shape.attributes),
        .pVertexAttributeDescriptions = shape.attributes.data()};
    const VkPipelineInputAssemblyStateCreateInfo assembly{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO, .topology = shape.topology};
    const VkPipelineViewportStateCreateInfo viewport{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO,
        .viewportCount = 1,
        .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = shape.cull,
        .frontFace = shape.frontFace,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo multisample{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = shape.samples,
        .alphaToCoverageEnable = shape.alphaToCoverage,
        .alphaToOneEnable = shape.alphaToCoverage && device.features().alphaToOne};
    const VkPipelineDepthStencilStateCreateInfo depth{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
        .depthTestEnable = shape.depth != Depth::Off,
        .depthWriteEnable = shape.depth == Depth::TestAndWrite,
        .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState attachment = blendStateOf(shape.blend);
    const VkPipelineColorBlendStateCreateInfo blend{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
        .attachmentCount = 1,
        .pAttachments = &attachment};
    const std::array dynamicStates{VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic{
        .sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
        .dynamicStateCount = countOf(dynamicStates),
        .pDynamicStates = dynamicStates.data()};
    const bool coarse = shape.foveation == Foveation::ShadingRate && !shape.fullRate;
    const VkPipelineRenderingCreateInfo rendering{.sType = VK_STRUCTURE_TYPE_PIPELINE_RENDERING_CREATE_INFO,
                                                  .pNext = coarse ? &kRateFromAttachment : nullptr,
                                                  .viewMask = shape.viewMask,
                                                  .colorAttachmentCount = 1,
                                                  .pColorAttachmentFormats = &shape.colourFormat,
                                                  .depthAttachmentFormat = shape.depthFormat};
    const VkGraphicsPipelineCreateInfo info{.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                            .pNext = &rendering,
                                            .flags = flagsFor(shape.foveation),
                                            .stageCount = countOf(stages),
                                            .pStages = stages.data(),
                                            .pVertexInputState = &input,
                                            .pInputAssemblyState = &assembly,
                                            .pViewportState = &viewport,
                                            .pRasterizationState = &raster,
                                            .pMultisampleState = &multisample,
                                            .pDepthStencilState = &depth,
                                            .pColorBlendState = &blend,
                                            .pDynamicState = &dynamic,
                                            .layout = shape.layout};
    VkPipeline pipeline = nullptr;
    check(vkCreateGraphicsPipelines(device, nullptr, 1, &info, nullptr, &pipeline), "compiling a pipeline");
    device.countObject();
    return {device, pipeline};
}

}  // namespace fl::gpu
