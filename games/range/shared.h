// What the two libraries and the maker of the content agree on.
#pragma once

#include <cstdint>

namespace fl::range {

// Sent whenever it changes.
constexpr const char* kStatusMessage = "Status";

struct Status {
    uint8_t health = 0;
    uint8_t loaded = 0;
    uint8_t magazine = 0;  // Zero without a gun.
    uint8_t spare = 0;
    uint8_t minutes = 0;  // That the course took. Zero until its end.
    uint8_t seconds = 0;

    bool operator==(const Status&) const = default;
};

constexpr const char* kFlashSprite = "sprites/flash.spr";

// Sequences, in the order that the models have them.
enum class WeaponAnimation { Draw, Attack, Reload };
enum class RobotAnimation { Stand, Walk, Attack, Die };
enum class PlayerAnimation { Stand, Walk, Crouch, Crawl, Die };

// sprites/letters.spr has the letters from the space on, each in a square cell, and letters.dat a byte for
// the width of each.
namespace letters {
constexpr int kCount = 96;
constexpr int kColumns = 16;
constexpr int kRows = 8;
constexpr int kCell = 64;
constexpr int kMargin = 6;  // From the cell's left edge to where the letter starts.
}  // namespace letters

}  // namespace fl::range

#ifdef _WIN32
#define RANGE_EXPORT extern "C" [[gnu::dllexport]]
#define RANGE_STDCALL [[gnu::stdcall]]
#else
#define RANGE_EXPORT extern "C" [[gnu::visibility("default")]]
#define RANGE_STDCALL
#endif
