// The room all round, built up on the GPU from sightings. docs/developers/glass-room.md has the design.
#pragma once

#include "glassd/room/saved_room.h"
#include "glassd/room/sighting.h"
#include "graphics/glass/plan.h"
#include "graphics/glass/shader_replacements.h"
#include "graphics/gpu/descriptors.h"
#include "graphics/gpu/transfer.h"

namespace fl::room {

class Map {
public:
    // Ready to be sampled: as it was saved, or else dark grey and unknown.
    Map(const gpu::Device& device, float radiusMetres, const std::optional<SavedRoom>& saved = {},
        const glass::ShaderReplacements& shaders = {});

    // For glass::Room. The view never changes, and is in Use::Sampled between calls; the sphere follows the
    // head.
    VkImageView view() const { return filled_.view(); }
    const glass::RoomSphere& sphere() const { return sphere_; }

    // Records the update. The commands of the previous one must have finished.
    void integrate(VkCommandBuffer commands, const Sighting& sighting);

    // Waits for the GPU.
    SavedRoom download() const;

private:
    // A texture that is drawn to at mip 0 and sampled whole.
    struct Target : gpu::Texture {
        Target(const gpu::Device& device, gpu::Texture texture);

        gpu::ImageView attachment;
    };

    void fade(VkCommandBuffer commands, double now);
    void followHead(const Sighting& sighting);
    void upload(VkCommandBuffer commands, const Image& picture);
    void refill(VkCommandBuffer commands) const;
    void draw(VkCommandBuffer commands, const Target& target, VkPipeline pipeline,
              const gpu::DescriptorSet& inputs, std::span<const VkRect2D> areas,
              gpu::Contents contents) const;

    const gpu::Device& device_;
    glass::RoomSphere sphere_;
    std::optional<double> lastSighting_;
    std::optional<double> lastRefill_;
    std::optional<double> lastFade_;
    Vec3 light_{1};  // Of the filled map.
    bool centred_;

    gpu::SetLayout setLayout_;
    gpu::PipelineLayout layout_;
    gpu::Sampler wrapping_;
    gpu::Sampler clamping_;
    gpu::Pipeline integrate_;
    gpu::Pipeline fade_;
    gpu::Pipeline guess_;
    gpu::Pipeline compose_;

    Target measured_;  // Linear colour times the weight of evidence, and that weight.
    Target fill_;      // A coarse guess at everything, from what is measured around it.
    Target filled_;    // The one over the other, as the glass sees it.
    gpu::DescriptorSet guessInputs_;
    gpu::DescriptorSet composeInputs_;

    gpu::Buffer staging_;
    gpu::Texture picture_;
    gpu::DescriptorSet pictureInput_;
};

std::span<const glass::NamedShader> mapShaders();

// The share of the sphere that is known, from 0 to 1.
float knownShare(const Image& map);

}  // namespace fl::room
