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

void showErrorBox(const std::string& text) {
    if (library() != nullptr)
        FL_SDL(SDL_ShowSimpleMessageBox)(SDL_MESSAGEBOX_ERROR, "lambdavr", text.c_str(), nullptr);
}

}  // namespace fl::frontend
