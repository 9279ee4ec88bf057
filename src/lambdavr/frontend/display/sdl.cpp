#include "lambdavr/frontend/display/sdl.h"

#include <dlfcn.h>

#include "core/base/error.h"

namespace fl::frontend {
namespace {

void* library() {
    static void* const loaded = ::dlopen("libSDL2-2.0.so.0", RTLD_NOW | RTLD_LOCAL);
    return loaded;
}

}  // namespace

void* sdlFunction(const char* name) {
    if (library() == nullptr) fail("a window needs SDL2; install libsdl2-2.0-0");
    void* function = ::dlsym(library(), name);
    if (function == nullptr) fail("SDL2 lacks {}; update it", name);
    return function;
}

SdlWindow::SdlWindow(int width, int height, uint32_t flags) {
    FL_SDL(SDL_SetHint)(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    // Left to itself, SDL would settle for a driver that shows nothing.
    const bool wayland = FL_SDL(SDL_getenv)("WAYLAND_DISPLAY") != nullptr;
    FL_SDL(SDL_SetHintWithPriority)(SDL_HINT_VIDEODRIVER, wayland ? "x11,wayland" : "x11", SDL_HINT_DEFAULT);
    if (FL_SDL(SDL_Init)(SDL_INIT_VIDEO) == 0) {
        window_ = FL_SDL(SDL_CreateWindow)("lambdavr", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width,
                                           height, flags | SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI);
    }
    if (window_ == nullptr) {
        const std::string cause = FL_SDL(SDL_GetError)();
        quit_();
        fail("cannot open a window: {}", cause);
    }
}

SdlWindow::~SdlWindow() {
    destroy_(window_);
    quit_();
}

void showErrorBox(const std::string& text) {
    if (library() != nullptr)
        FL_SDL(SDL_ShowSimpleMessageBox)(SDL_MESSAGEBOX_ERROR, "lambdavr", text.c_str(), nullptr);
}

}  // namespace fl::frontend
