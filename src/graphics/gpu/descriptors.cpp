#include "graphics/gpu/descriptors.h"

#include "core/base/error.h"

namespace fl::gpu {

SetLayout::SetLayout(const Device& device, std::initializer_list<VkDescriptorType> bindings)
    : bindings_(bindings) {
    std::vector<VkDescriptorSetLayoutBinding> slots;
    for (const VkDescriptorType type : bindings) slots.push_back({countOf(slots), type, 1, kShaderStages});
    const VkDescriptorSetLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                               .bindingCount = countOf(slots),
                                               .pBindings = slots.data()};
    layout_ = {device, vkCreateDescriptorSetLayout, info, "creating a descriptor set layout"};
}

DescriptorSet::DescriptorSet(const Device& device, const SetLayout& layout,
                             std::initializer_list<Binding> bindings) {
    FL_ASSERT(bindings.size() == layout.bindings().size());
    std::vector<VkDescriptorPoolSize> sizes;
    for (const VkDescriptorType type : layout.bindings()) sizes.push_back({type, 1});
    const VkDescriptorPoolCreateInfo pool{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                          .maxSets = 1,
                                          .poolSizeCount = countOf(sizes),
                                          .pPoolSizes = sizes.data()};
    pool_ = {device, vkCreateDescriptorPool, pool, "creating a descriptor pool"};

    VkDescriptorSetLayout setLayout = layout;
    const VkDescriptorSetAllocateInfo allocation{.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                                 .descriptorPool = pool_,
                                                 .descriptorSetCount = 1,
                                                 .pSetLayouts = &setLayout};
    check(vkAllocateDescriptorSets(device, &allocation, &set_), "allocating a descriptor set");

    for (uint32_t index = 0; const Binding& binding : bindings) {
        const VkDescriptorImageInfo image{binding.sampler, binding.view,
                                          VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
        const VkDescriptorBufferInfo buffer{binding.buffer, 0, binding.bytes};
        const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                         .dstSet = set_,
                                         .dstBinding = index,
                                         .descriptorCount = 1,
                                         .descriptorType = layout.bindings()[index],
                                         .pImageInfo = &image,
                                         .pBufferInfo = &buffer};
        vkUpdateDescriptorSets(device, 1, &write, 0, nullptr);
        ++index;
    }
}

void DescriptorSet::bind(VkCommandBuffer commands, VkPipelineLayout layout, uint32_t index,
                         std::span<const uint32_t> dynamicOffsets) const {
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, layout, index, 1, &set_,
                            countOf(dynamicOffsets), dynamicOffsets.data());
}

PipelineLayout makePipelineLayout(const Device& device, std::initializer_list<VkDescriptorSetLayout> sets,
                                  uint32_t pushConstantBytes) {
    const VkPushConstantRange range{kShaderStages, 0, pushConstantBytes};
    const VkPipelineLayoutCreateInfo info{.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                          .setLayoutCount = countOf(sets),
                                          .pSetLayouts = sets.begin(),
                                          .pushConstantRangeCount = pushConstantBytes > 0 ? 1u : 0u,
                                          .pPushConstantRanges = &range};
    return {device, vkCreatePipelineLayout, info, "creating a pipeline layout"};
}

}  // namespace fl::gpu
