// A console variable, laid out as GoldSrc's cvar_t: game libraries keep pointers to ours, and register
// structures of their own.
#pragma once

#include <cstdint>

namespace fl::console {

struct Cvar {
    static constexpr int kArchive = 1 << 0;  // Saved with the settings.
    static constexpr int kUserInfo = 1 << 1;
    static constexpr int kServer = 1 << 2;
    static constexpr int kFromGameLibrary = 1 << 3;
    static constexpr int kFromClientLibrary = 1 << 4;

    const char* name = nullptr;
    const char* text = nullptr;
    int32_t flags = 0;
    float value = 0;
    Cvar* next = nullptr;
};
static_assert(sizeof(Cvar) == 32);

}  // namespace fl::console
