// Where pictures go and input comes from: a headset, a window, or nowhere. All on the display thread.
#pragma once

#include <memory>
#include <optional>

#include "core/input/input.h"
#include "graphics/gpu/commands.h"
#include "lambdavr/frontend/diagnostics/diagnostics.h"
#include "lambdavr/frontend/display/display_settings.h"
#include "lambdavr/frontend/display/layer.h"
#include "lambdavr/frontend/render/inset.h"

namespace fl::frontend {

// The images that a display hands out. They hold sRGB, and are viewed as UNORM.
struct ImageFormat {
    VkExtent2D size{};
    VkFormat viewFormat = VK_FORMAT_R8G8B8A8_UNORM;
    uint32_t views = 2;
    VkFormat depthFormat = VK_FORMAT_D32_SFLOAT;
};

struct DisplayFrame {
    double seconds = 0;        // For the game to advance by: 0 while the player's attention is elsewhere.
    double periodSeconds = 0;  // The display's refresh period, or 0 if it has none.
    bool covered = false;      // By the runtime's own menu.
    bool recentred = false;    // The stage has moved, or the wearer has asked for things to come before them.
    input::Input input;
    std::optional<input::Views> views;  // Empty if nothing is to be drawn.

    std::optional<Vec3> gaze;  // In the head's axes, if it is tracked.

    std::string commands;  // For the console: from keys, or from the runtime's menu.

    // From a window.
    std::string typed;          // For the menu.
    std::optional<Pose> mouse;  // Its -z runs from the eye through the pointer.

    // From a headset, when they change: each eye's triangles, on the plane one unit before it.
    std::optional<std::array<std::vector<Vec2>, 2>> hiddenArea;
};

// Views are arrays, with a layer for each eye.
struct Target {
    VkImage image = nullptr;
    VkImageView view = nullptr;
    VkImageView depth = nullptr;  // Null unless the display wants it.
    VkImageView densityMap = nullptr;
};

// What a frame has besides the eyes' images.
struct Extras {
    VkExtent2D size{};  // Of the part of those that was drawn, from the top left corner.
    std::optional<render::Inset> inset;
    Pose stageMotion;  // This frame's stage, in that of the frame before.
    std::vector<Layer> layers;
    std::optional<float> nearMetres;  // Where depth is 1. Empty if the images do not show the room's depth.
};

// What the keys and mouse of a window are for.
enum class Attention { Game, Menu, Text };

class Display {
public:
    virtual ~Display() = default;

    virtual const gpu::Device& device() const = 0;

    // Only beginFrame and apply change it.
    virtual ImageFormat format() const = 0;

    // Between frames. It may wait for the GPU.
    virtual void apply(const DisplaySettings& /*settings*/) {}

    // A frame that takes longer than its period is missed.
    virtual bool hasDeadline() const { return false; }

    // The rate that the settings ask for, or 0 if they do not or the wearer has overruled them. Only then may
    // another be asked for.
    virtual int ownRefreshHz() const { return 0; }
    virtual void askForRate(int /*hertz*/) {}

    // Only its wearer sees it, so a window may mirror it.
    virtual bool isWorn() const { return false; }

    // The system places all sound round the head by itself.
    virtual bool spatialisesSound() const { return false; }

    // Waits until the next frame is due. Empty once the display has closed.
    // A frame with views goes on with acquire and present; one without is already over.
    virtual std::optional<DisplayFrame> beginFrame() = 0;

    // Records what makes the frame's image a colour target.
    virtual Target acquire(VkCommandBuffer recording) = 0;

    // Likewise, for a frame that has one. Only a display of two views can show it.
    virtual Target acquireInset(VkCommandBuffer /*recording*/) { return {}; }

    // Submits `commands`, which have been recording since acquire, and shows the result. A display of one
    // view shows no layers: they are drawn into its image.
    virtual void present(gpu::Commands& commands, VkCommandBuffer recording, const Extras& extras) = 0;

    virtual void attendTo(Attention /*attention*/) {}

    // Where there is a clipboard. What is pasted is typed in the next frame, on one line and with an enter.
    virtual void copy(const std::string& /*text*/) {}
    virtual void paste() {}

    virtual void vibrate(const input::Pulse& /*pulse*/) {}

    // Says goodbye, when the program is the one that wants to stop.
    virtual void leave() {}
};

// The first two throw, with the cause, if there is no such display.
std::unique_ptr<Display> openHeadset(const Diagnostics& diagnostics, const DisplaySettings& settings,
                                     bool ownsRate);
std::unique_ptr<Display> openWindow(const Diagnostics& diagnostics);
std::unique_ptr<Display> openOffscreen(const Diagnostics& diagnostics);

}  // namespace fl::frontend
