// Where one surface's frames go: to an overlay of SteamVR's, or into a texture that only dumps show.
#pragma once

#include "core/base/image.h"
#include "graphics/glass/renderer.h"
#include "platform/steamvr/presentation.h"

namespace fl::glassd {

// No call but stand() may be made while the GPU draws into it.
class Screen {
public:
    enum class Outcome { Shown, Refused, Lost };

    virtual ~Screen() = default;

    // Whether open() could succeed. A failure is not tried again at once.
    virtual bool available(double /*now*/) const { return true; }
    virtual bool healthy() const { return true; }

    // Returns the next frame's canvas, ready to be drawn into until close(). Null after logging why not.
    virtual glass::Canvas* open(VkCommandBuffer commands, const glass::Layout& layout, double now) = 0;
    virtual void close(VkCommandBuffer /*commands*/) {}

    // Call it once the GPU has finished that frame.
    virtual Outcome show(double /*now*/) { return Outcome::Shown; }

    // Shows the last frame there, or nowhere. Without this, it is Glass Shell that shows it.
    virtual void stand(const std::optional<steamvr::Presentation>& /*where*/) {}

    // Frees what is no longer on show. False if the overlay has vanished.
    virtual bool tend(double /*now*/) { return true; }

    // The frame last shown, premultiplied. Waits for the GPU.
    virtual Image download() = 0;
};

std::unique_ptr<Screen> makePrivateScreen(const gpu::Device& device);
std::unique_ptr<Screen> makeOverlayScreen(const gpu::Device& device, const steamvr::Runtime& runtime,
                                          std::string key);

// Shares one image with SteamVR and takes it back. Throws, with the cause.
void trySharing(const gpu::Device& device, const steamvr::Runtime& runtime);

}  // namespace fl::glassd
