// Draws a Scene for both eyes in one multiview pass. docs/rendering.md explains how.
#pragma once

#include <memory>
#include <span>

#include "gpu/device.h"
#include "render/eye.h"
#include "scene/scene.h"

namespace fl::render {

struct Settings {
    VkExtent2D eyeSize{};

    // Of the target's view: R8G8B8A8_UNORM or B8G8R8A8_UNORM. GoldSrc blends gamma-encoded values and so do
    // we, so create an sRGB image with the mutable-format flag, and view it as UNORM.
    VkFormat viewFormat = VK_FORMAT_R8G8B8A8_UNORM;

    uint32_t views = 2;  // Or 1, for a window.
    VkSampleCountFlagBits samples = VK_SAMPLE_COUNT_4_BIT;
    float anisotropy = 8;
    uint32_t framesInFlight = 2;
    bool cull = true;  // Off draws the whole level: the same picture, slowly.
};

// What a frame took, for both eyes together.
struct FrameStats {
    uint32_t draws = 0;
    uint32_t triangles = 0;
    uint32_t worldFaces = 0;
    uint32_t entities = 0;
    bool relit = false;  // Light styles changed, so lightmaps were mixed afresh.
};

// For the left and right hand: from where the game saw it to where it is now, in the map.
using HandMotion = std::array<Pose, 2>;

class Renderer {
public:
    // Compiles every pipeline. The GPU must have finished its frames before the Renderer is destroyed.
    Renderer(const gpu::Device& device, const Settings& settings);
    ~Renderer();

    // Builds meshes, textures and lightmaps for whatever is new in the scene's assets, and costs nothing if
    // they are known. It submits nothing, and can run on any thread while another records: call it before
    // handing a scene to the display thread, which otherwise does this work itself.
    void prepare(const scene::Scene& scene);

    // Records one frame, outside any render pass. The GPU must have finished the last frame that used `slot`,
    // which is below framesInFlight, and frames must be submitted in the order in which they are recorded.
    // `target` has a layer for each eye, is in Use::ColourTarget and stays so; all of it is overwritten.
    // Its alpha means nothing: at the edges of fences it is below 1.
    // The first frame with new assets submits their upload to the device's queue.
    FrameStats record(VkCommandBuffer commands, uint32_t slot, const scene::Scene& scene,
                      std::span<const Eye> eyes, VkImageView target);

    // For a window that has changed size. The GPU must have finished all frames.
    void resize(VkExtent2D eyeSize);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace fl::render
