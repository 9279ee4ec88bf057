// The open menu as layers: its screen, and the beam and dot of the laser; or its banner. On the display
// thread, so that the laser keeps up with the hand even while a level loads.
#pragma once

#include "lambdavr/frontend/display/display.h"
#include "lambdavr/frontend/display/laser.h"
#include "lambdavr/frontend/frames/frame_content.h"
#include "lambdavr/frontend/menu/painter.h"

namespace fl::frontend {

class MenuLayers {
public:
    MenuLayers(const gpu::Device& device, VkFormat format, uint32_t framesInFlight);

    // Places the screen and aims the laser, for a frame in which `game` is the newest.
    void update(const DisplayFrame& frame, const FrameContent& game, bool inWindow);

    const std::optional<Laser>& laser() const { return laser_; }

    // After the eyes have been drawn into `eyes`. Paints the screen if it has changed, and adds the layers.
    void record(VkCommandBuffer commands, uint32_t slot, const Target& eyes, VkExtent2D eyeSize,
                const input::View& leftEye, std::vector<Layer>& layers);

private:
    void placeBanner(const DisplayFrame& frame, bool appears, bool inWindow);
    void frostEye(VkCommandBuffer commands, uint32_t slot, const Target& eyes, VkExtent2D eyeSize,
                  const input::View& leftEye);

    const gpu::Device& device_;
    menu::Painter painter_;
    gpu::Texture screen_;
    gpu::Texture beam_;
    gpu::Texture dot_;
    std::vector<gpu::Texture> backdrops_;  // By slot, so that one of another size can be replaced at once.

    std::shared_ptr<const menu::Panel> panel_;
    std::shared_ptr<const menu::Panel> painted_;
    std::shared_ptr<const scene::Scene> scene_;  // That the glass frosts, or is to.
    bool backdropIsStale_ = false;
    uint64_t version_ = 0;

    Pose pose_;
    Vec3 head_;
    std::optional<Laser> laser_;
    bool showsLaser_ = false;
};

}  // namespace fl::frontend
