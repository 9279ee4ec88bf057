// Draws a menu's panel, on the display's thread: glass over the level, and the page on the glass.
#pragma once

#include "graphics/gpu/device.h"
#include "lambdavr/frontend/menu/panel.h"

namespace fl::menu {

// One eye's picture of the level. Poses are on the stage.
struct Backdrop {
    // A 2D view that gives sRGB values as they are stored, in Use::Sampled. It must last until the commands
    // have finished. Null if there is no level, for a backdrop of our own.
    VkImageView picture = nullptr;
    Pose eye;
    Fov fov;
    Pose panel;  // Of its centre, with +z toward the wearer, as for a quad layer.
};

// The last commands that were recorded with a `slot` must have finished. Both calls record outside any pass.
class Painter {
public:
    // `viewFormat` is the targets', RGBA or BGRA UNORM.
    Painter(const gpu::Device& device, VkFormat viewFormat, size_t framesInFlight);
    Painter(const Painter&) = delete;
    Painter& operator=(const Painter&) = delete;
    ~Painter();

    // What the glass frosts from the next `record` on. At most once a frame. At first there is no level.
    void setBackdrop(VkCommandBuffer commands, size_t slot, const Backdrop& backdrop);

    // Overwrites all of `target`, which has the panel's size and is in Use::ColourTarget, where it stays.
    // The result is premultiplied sRGB.
    void record(VkCommandBuffer commands, size_t slot, const Panel& panel, VkImageView target);

private:
    class Passes;
    std::unique_ptr<Passes> passes_;
};

}  // namespace fl::menu
