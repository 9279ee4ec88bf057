// SDL, loaded when a window is first wanted: a headset needs none, and its system may not have it.
#pragma once

#include <string>

#include <SDL.h>

// FL_SDL(SDL_Init)(SDL_INIT_VIDEO). Throws if there is no SDL.
#define FL_SDL(function) reinterpret_cast<decltype(&(function))>(::fl::frontend::sdlFunction(#function))

namespace fl::frontend {

void* sdlFunction(const char* name);

// A window on the desktop, for one thread. There can be only one at a time.
class SdlWindow {
public:
    // Throws if there is no desktop.
    SdlWindow(int width, int height, uint32_t flags);
    SdlWindow(const SdlWindow&) = delete;
    SdlWindow& operator=(const SdlWindow&) = delete;
    ~SdlWindow();

    operator SDL_Window*() const { return window_; }

private:
    void (*destroy_)(SDL_Window*) = FL_SDL(SDL_DestroyWindow);
    void (*quit_)() = FL_SDL(SDL_Quit);
    SDL_Window* window_ = nullptr;
};

// Waits until it is dismissed. Does nothing where there is no desktop.
void showErrorBox(const std::string& text);

}  // namespace fl::frontend
