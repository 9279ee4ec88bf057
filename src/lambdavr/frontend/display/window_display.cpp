// One view in a desktop window, with keyboard and mouse.
#include <algorithm>
#include <chrono>

#include <SDL_vulkan.h>
#include <glm/gtc/quaternion.hpp>

#include "core/base/error.h"
#include "lambdavr/frontend/display/display.h"
#include "lambdavr/frontend/display/flat_screen.h"
#include "lambdavr/frontend/display/keyboard.h"
#include "lambdavr/frontend/display/sdl.h"
#include "lambdavr/frontend/display/window_swapchain.h"
#include "lambdavr/frontend/render/eye.h"

namespace fl::frontend {
namespace {

class Window {
public:
    explicit Window(VkExtent2D size)
        : window_(static_cast<int>(size.width), static_cast<int>(size.height), SDL_WINDOW_VULKAN) {}

    operator SDL_Window*() const { return window_; }

    std::vector<const char*> instanceExtensions() const {
        return gpu::enumerate<const char*>(FL_SDL(SDL_Vulkan_GetInstanceExtensions),
                                           static_cast<SDL_Window*>(window_));
    }

    VkExtent2D pixels() const {
        IVec2 size;
        FL_SDL(SDL_Vulkan_GetDrawableSize)(window_, &size.x, &size.y);
        return {static_cast<uint32_t>(size.x), static_cast<uint32_t>(size.y)};
    }

    Pose rayThroughMouse(const input::View& view) const {
        IVec2 size;
        IVec2 mouse;
        FL_SDL(SDL_GetWindowSize)(window_, &size.x, &size.y);
        FL_SDL(SDL_GetMouseState)(&mouse.x, &mouse.y);
        const Vec3 ray = render::rayThrough({view.pose, view.fov}, size, Vec2(mouse) + 0.5f);
        return {glm::quatLookAt(glm::normalize(ray), view.pose.orientation * Vec3(0, 1, 0)),
                view.pose.position};
    }

private:
    SdlWindow window_;
};

class Surface {
public:
    Surface(const Window& window, VkInstance instance) : instance_(instance) {
        if (FL_SDL(SDL_Vulkan_CreateSurface)(window, instance, &surface_) == SDL_FALSE) {
            fail("cannot draw to the window: {}", FL_SDL(SDL_GetError)());
        }
    }
    Surface(const Surface&) = delete;
    Surface& operator=(const Surface&) = delete;
    ~Surface() { vkDestroySurfaceKHR(instance_, surface_, nullptr); }

    operator VkSurfaceKHR() const { return surface_; }

private:
    VkInstance instance_;
    VkSurfaceKHR surface_ = nullptr;
};

class WindowDisplay : public Display {
public:
    explicit WindowDisplay(const Diagnostics& diagnostics)
        : window_({diagnostics.eyeSize.value_or(1280), diagnostics.eyeSize.value_or(720)}),
          device_({.application = "lambdavr",
                   .instanceExtensions = window_.instanceExtensions(),
                   .deviceExtensions = {VK_KHR_SWAPCHAIN_EXTENSION_NAME}}),
          surface_(window_, device_.instance()) {
        VkBool32 presents = VK_FALSE;
        vkGetPhysicalDeviceSurfaceSupportKHR(device_.physical(), device_.queueFamily(), surface_, &presents);
        if (presents == VK_FALSE || !device_.hasExtension(VK_KHR_SWAPCHAIN_EXTENSION_NAME)) {
            fail("{} cannot draw to a window", device_.properties().deviceName);
        }
        swapchain_.emplace(device_, surface_, window_.pixels());
    }

    const gpu::Device& device() const override { return device_; }
    ImageFormat format() const override { return swapchain_->format(); }

    std::optional<DisplayFrame> beginFrame() override {
        if (std::exchange(resized_, false) || swapchain_->stale())
            swapchain_.emplace(device_, surface_, window_.pixels());
        const bool minimised = (FL_SDL(SDL_GetWindowFlags)(window_) & SDL_WINDOW_MINIMIZED) != 0;
        if (minimised || swapchain_->stale()) FL_SDL(SDL_WaitEventTimeout)(nullptr, 100);
        const bool shown = !minimised && swapchain_->waitForImage();

        for (SDL_Event event; FL_SDL(SDL_PollEvent)(&event) != 0;) {
            if (event.type == SDL_QUIT) return std::nullopt;
            resized_ |= event.type == SDL_WINDOWEVENT && event.window.event == SDL_WINDOWEVENT_SIZE_CHANGED;
            keyboard_.handle(event);
        }

        const Clock::time_point now = Clock::now();
        const std::chrono::duration<double> passed = now - std::exchange(lastFrame_, now);
        DisplayFrame frame = keyboard_.read();
        frame.typed += std::exchange(pasted_, {});
        if (shown) {
            const input::View view{frame.input.head,
                                   screenFov(IVec2(format().size.width, format().size.height))};
            frame.views = {view, view};
            if (keyboard_.attention() != Attention::Game) frame.mouse = window_.rayThroughMouse(view);
            frame.seconds = passed.count();
        }
        return frame;
    }

    Target acquire(VkCommandBuffer recording) override { return swapchain_->acquire(recording); }
    void present(gpu::Commands& commands, VkCommandBuffer recording, const Extras&) override {
        swapchain_->present(commands, recording);
    }

    void attendTo(Attention attention) override { keyboard_.attendTo(attention); }
    void copy(const std::string& text) override { FL_SDL(SDL_SetClipboardText)(text.c_str()); }

    void paste() override {
        constexpr size_t kMaxBytes = 2048;
        const std::unique_ptr<char, void (*)(void*)> text(FL_SDL(SDL_GetClipboardText)(), FL_SDL(SDL_free));
        pasted_ = std::string_view(text ? text.get() : "").substr(0, kMaxBytes);
        std::ranges::replace_if(pasted_, [](unsigned char letter) { return letter < ' '; }, ' ');
        pasted_ += '\n';
    }

private:
    using Clock = std::chrono::steady_clock;

    Window window_;
    gpu::Device device_;
    Surface surface_;
    std::optional<WindowSwapchain> swapchain_;
    Keyboard keyboard_;
    std::string pasted_;
    Clock::time_point lastFrame_ = Clock::now();
    bool resized_ = false;
};

}  // namespace

std::unique_ptr<Display> openWindow(const Diagnostics& diagnostics) {
    return std::make_unique<WindowDisplay>(diagnostics);
}

}  // namespace fl::frontend
