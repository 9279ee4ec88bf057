// What the client library and the engine draw the HUD with.
#pragma once

#include "goldsrc/abi/state.h"

namespace fl::abi {

struct Colour {
    uint8_t r;
    uint8_t g;
    uint8_t b;
};

using SpriteHandle = int32_t;  // 0 is none.

// In a sprite's pixels. Right and bottom are just outside it.
struct Rect {
    int32_t left;
    int32_t right;
    int32_t top;
    int32_t bottom;
};

struct ScreenInfo {
    int32_t size;  // Of this structure.
    int32_t width;
    int32_t height;
    int32_t flags;
    int32_t lineHeight;
    int16_t letterWidths[256];
};
static_assert(sizeof(ScreenInfo) == 532);

struct HudData {
    Vec3 origin;
    Vec3 viewAngles;
    int32_t weapons;
    float fov;
};
static_assert(sizeof(HudData) == 32);

// A row of a list such as sprites/hud.txt.
struct SpriteRow {
    char name[64];
    char sprite[64];
    SpriteHandle handle;
    int32_t resolution;
    Rect rect;
};
static_assert(sizeof(SpriteRow) == 152);

struct ScreenFade {
    static constexpr int kOut = 1 << 0;  // Towards the colour.
    static constexpr int kModulate = 1 << 1;
    static constexpr int kStay = 1 << 2;
    static constexpr int kLong = 1 << 3;  // The message's times are in 256ths of a second, not 4096ths.

    float speed;  // Of the opacity, in 255ths a second. Negative while fading out.
    float endTime;
    float totalEndTime;
    float resetTime;
    Colour colour;
    uint8_t opacity;
    int32_t flags;
};
static_assert(sizeof(ScreenFade) == 24);

}  // namespace fl::abi
