// A console variable. Its flags are those of GoldSrc.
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
};

}  // namespace fl::console
