// A bitmap font in a WAD, such as the credits' font in gfx.wad.
#pragma once

#include <optional>

#include "core/base/files.h"
#include "core/base/math.h"
#include "goldsrc/formats/indexed_image.h"

namespace fl::goldsrc {

struct WadFont {
    struct Letter {
        IVec2 corner;  // Its top left in the image.
        int width = 0;
    };

    IndexedImage image;  // Masked.
    int lineHeight = 0;
    std::array<Letter, 256> letters;
};

// Nothing if the WAD has no font of that name. Throws if either is damaged.
std::optional<WadFont> readWadFont(ByteSpan wad, std::string_view fileName, std::string_view name);

}  // namespace fl::goldsrc
