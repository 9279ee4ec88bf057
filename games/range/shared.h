// What the two libraries agree on.
#pragma once

#include <cstdint>

namespace fl::range {

// Sent whenever it changes: a Status, then advice. That is a line of text, then any hints, each after a
// "|". In a hint, a console command in braces stands for the input that does the same.
constexpr const char* kStatusMessage = "Status";

constexpr const char* kFlashSprite = "sprites/flash.spr";
constexpr int kMagazineRounds = 8;

enum class Weapon : uint8_t { None, Wrench, Pistol };

struct Status {
    Weapon weapon = Weapon::None;
    uint8_t rounds = 0;
    uint8_t targetsLeft = 0;

    bool operator==(const Status&) const = default;
};

}  // namespace fl::range

#ifdef _WIN32
#define RANGE_EXPORT extern "C" [[gnu::dllexport]]
#define RANGE_STDCALL [[gnu::stdcall]]
#else
#define RANGE_EXPORT extern "C" [[gnu::visibility("default")]]
#define RANGE_STDCALL
#endif
