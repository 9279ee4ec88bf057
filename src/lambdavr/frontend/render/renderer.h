// Draws a Scene for both eyes in one multiview pass, and its inset in another. docs/developers/rendering.md
// explains how.
#pragma once

#include <memory>
#include <span>

#include "graphics/gpu/device.h"
#include "lambdavr/frontend/render/inset.h"
#include "lambdavr/link/scene/scene.h"

namespace fl::render {

struct RendererOptions {
    VkExtent2D eyeSize{};

    // Of the target's view: R8G8B8A8_UNORM or B8G8R8A8_UNORM. GoldSrc blends gamma-encoded values and so do
    // we, so create an sRGB image with the mutable-format flag, and view it as UNORM.
    VkFormat viewFormat = VK_FORMAT_R8G8B8A8_UNORM;

    // That of HeadsetFrame::depth, if frames have one. Prefer 32 bits to 24: 16 fight beyond 200 units.
    VkFormat depthFormat = VK_FORMAT_D32_SFLOAT;

    uint32_t views = 2;                                  // Or 1, for a window.
    VkSampleCountFlags samples = VK_SAMPLE_COUNT_4_BIT;  // Each number that a frame may ask for.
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

// Those of 1, 2 and 4 samples that the GPU can draw with.
VkSampleCountFlags sampleCountsOf(const gpu::Device& device);

// What a headset adds to a frame.
struct HeadsetFrame {
    HandMotion hands;

    std::optional<VkExtent2D> size;  // To draw, from the target's top left corner. Default: all.
    std::optional<VkSampleCountFlagBits> samples;  // Default: the most that the options have.

    // A direction in the head's axes. Away from it shading is coarse, if the device has shading rates.
    std::optional<Vec3> coarseAround;

    // A layer for each eye, in the layout of a depth attachment. It gets kNearUnits / depth, so 0 is
    // infinity.
    VkImageView depth = nullptr;

    // The runtime's, in the layout of a density map. Only for a device with gpu::Foveation::DensityMap.
    VkImageView densityMap = nullptr;

    // A second pass draws it into the top left corner of these, whose alpha then fades out at its edges.
    std::optional<Inset> inset;
    VkImageView insetTarget = nullptr;
    VkImageView insetDepth = nullptr;
};

// For each eye, the corners of triangles that its lens never shows, on the plane one unit in front of it.
using HiddenArea = std::array<std::vector<Vec2>, 2>;

class Renderer {
public:
    // Compiles every pipeline. The GPU must have finished its frames before the Renderer is destroyed.
    Renderer(const gpu::Device& device, const RendererOptions& options);
    ~Renderer();

    // Builds meshes, textures and lightmaps for whatever is new in the scene's assets, and costs nothing if
    // they are known. It submits nothing, and can run on any thread while another records: call it before
    // handing a scene to the display thread, which otherwise does this work itself.
    void prepare(const scene::Scene& scene);

    // Records one frame, outside any render pass. The GPU must have finished the last frame that used `slot`,
    // which is below framesInFlight, and frames must be submitted in the order in which they are recorded.
    // `target` has a layer for each eye, is in Use::ColourTarget and stays so; the part drawn is overwritten.
    // Its alpha is 1, except at the edges of fences on some GPUs.
    // The first frame with new assets submits their upload to the device's queue.
    FrameStats record(VkCommandBuffer commands, uint32_t slot, const scene::Scene& scene,
                      std::span<const Eye> eyes, VkImageView target, const HeadsetFrame& headset = {});

    // For the thread that records. Later frames leave the area black, at the near plane.
    void hide(const HiddenArea& area);

    // Likewise. Light is raised to the power of 1 / `brightness`, which leaves black and full light as they
    // are.
    void adjust(float brightness, bool crispTextures);

    // Changes those two options, which allocates and may compile. The GPU must have finished all frames.
    void change(VkExtent2D eyeSize, VkSampleCountFlags samples);

private:
    struct Parts;

    std::unique_ptr<Parts> parts_;
};

}  // namespace fl::render
