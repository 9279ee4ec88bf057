// The room map as bytes, so that a restarted glassd still knows what is behind the window.
// It is a picture of the user's room: keep it in RAM, readable by its owner only.
#pragma once

#include <optional>

#include "core/base/image.h"
#include "core/base/math.h"

namespace fl::room {

constexpr int kMapWidth = 1024;
constexpr int kMapHeight = 512;

struct SavedRoom {
    Image map;  // Equirectangular sRGB, with how well each texel is known in alpha.
    Vec3 centre;
};

constexpr size_t kSavedRoomBytes = 20 + size_t{kMapWidth} * kMapHeight * 4;

Bytes encode(const SavedRoom& room);

// Empty for anything else, such as the original glassd's file of the same name.
std::optional<SavedRoom> decodeRoom(ByteSpan bytes);

}  // namespace fl::room
