// Descriptor sets and the layouts that pipelines see them through.
#pragma once

#include <initializer_list>

#include "graphics/gpu/device.h"

namespace fl::gpu {

// Bindings and push constants are all visible to both of the stages that we use.
constexpr VkShaderStageFlags kShaderStages = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;

// Binding n has the n-th type.
class SetLayout {
public:
    SetLayout(const Device& device, std::initializer_list<VkDescriptorType> bindings);

    operator VkDescriptorSetLayout() const { return layout_; }
    const std::vector<VkDescriptorType>& bindings() const { return bindings_; }

private:
    std::vector<VkDescriptorType> bindings_;
    DescriptorSetLayout layout_;
};

// What fills one binding: a sampled image, or a range at the start of a buffer.
struct Binding {
    VkImageView view = nullptr;
    VkSampler sampler = nullptr;
    VkBuffer buffer = nullptr;
    VkDeviceSize bytes = VK_WHOLE_SIZE;
};

// A set that is filled once and has a pool of its own, so that it lives and dies with what it points to.
class DescriptorSet {
public:
    DescriptorSet() = default;
    DescriptorSet(const Device& device, const SetLayout& layout, std::initializer_list<Binding> bindings);

    void bind(VkCommandBuffer commands, VkPipelineLayout layout, uint32_t index,
              std::span<const uint32_t> dynamicOffsets = {}) const;

private:
    DescriptorPool pool_;
    VkDescriptorSet set_ = nullptr;
};

PipelineLayout makePipelineLayout(const Device& device, std::initializer_list<VkDescriptorSetLayout> sets,
                                  uint32_t pushConstantBytes = 0);

template <typename Constants>
void pushConstants(VkCommandBuffer commands, VkPipelineLayout layout, const Constants& constants) {
    static_assert(sizeof(Constants) <= 128, "Vulkan 1.3 promises no more");
    vkCmdPushConstants(commands, layout, kShaderStages, 0, sizeof(Constants), &constants);
}

}  // namespace fl::gpu
