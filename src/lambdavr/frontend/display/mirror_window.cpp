#include "lambdavr/frontend/display/mirror_window.h"

#include <memory>
#include <utility>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/display/sdl.h"

namespace fl::frontend {

void MirrorWindow::keepOpen(bool wanted) {
    const std::scoped_lock lock(mutex_);
    if (std::exchange(wanted_, wanted) == wanted) return;
    if (!thread_.joinable()) thread_ = std::jthread([this](const std::stop_token& stop) { run(stop); });
    changed_.notify_one();
}

bool MirrorWindow::wantsPicture() {
    const std::scoped_lock lock(mutex_);
    return visible_ && !waiting_;
}

void MirrorWindow::show(std::function<Image()> picture) {
    const std::scoped_lock lock(mutex_);
    waiting_ = std::move(picture);
    changed_.notify_one();
}

void MirrorWindow::run(const std::stop_token& stop) {
    std::unique_lock lock(mutex_);
    while (changed_.wait(lock, stop, [this] { return wanted_; }) && !stop.stop_requested()) {
        lock.unlock();
        try {
            showUntilClosed(stop);
        } catch (const Error& error) {
            logInfo("No mirror window ({})", error.what());
        }
        lock.lock();
        visible_ = false;
        changed_.wait(lock, stop, [this] { return !wanted_; });
    }
}

void MirrorWindow::showUntilClosed(const std::stop_token& stop) {
    constexpr std::chrono::milliseconds kBetweenEvents(50);
    const SdlWindow window(kWidth, kHeight, 0);
    FL_SDL(SDL_SetHint)(SDL_HINT_RENDER_SCALE_QUALITY, "linear");
    const std::unique_ptr<SDL_Renderer, void (*)(SDL_Renderer*)> owner(
        FL_SDL(SDL_CreateRenderer)(window, -1, 0), FL_SDL(SDL_DestroyRenderer));
    SDL_Renderer* renderer = owner.get();
    SDL_Texture* texture = FL_SDL(SDL_CreateTexture)(renderer, SDL_PIXELFORMAT_XBGR8888,
                                                     SDL_TEXTUREACCESS_STREAMING, kWidth, kHeight);
    if (texture == nullptr) fail("cannot draw to the window: {}", FL_SDL(SDL_GetError)());
    FL_SDL(SDL_RenderSetLogicalSize)(renderer, kWidth, kHeight);

    while (!stop.stop_requested()) {
        for (SDL_Event event; FL_SDL(SDL_PollEvent)(&event) != 0;) {
            if (event.type == SDL_QUIT) return;
        }
        const bool minimised = (FL_SDL(SDL_GetWindowFlags)(window) & SDL_WINDOW_MINIMIZED) != 0;
        std::unique_lock lock(mutex_);
        if (!wanted_) return;
        visible_ = !minimised;
        if (!changed_.wait_for(lock, stop, kBetweenEvents, [this] { return waiting_ != nullptr; })) continue;
        const std::function<Image()> picture = std::exchange(waiting_, nullptr);
        lock.unlock();

        FL_SDL(SDL_UpdateTexture)(texture, nullptr, picture().pixels.data(), kWidth * sizeof(Rgba8));
        FL_SDL(SDL_RenderClear)(renderer);
        FL_SDL(SDL_RenderCopy)(renderer, texture, nullptr, nullptr);
        FL_SDL(SDL_RenderPresent)(renderer);
    }
}

}  // namespace fl::frontend
