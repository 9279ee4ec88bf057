// Pictures written for a person to look at. They can show the wearer's room, so they are kept private.
#pragma once

#include "base/image.h"

namespace fl::shell {

// Writes a PNG that only its owner can read, and logs where it is. A missing folder is created, private too.
// Refuses a folder that is a link or is somebody else's, who could swap the file or read it as it is written.
void writeDump(const Path& file, const Image& image);

Image withStraightAlpha(Image premultiplied);

// Writes the map's colour to `file`, and how well it is known beside it, as <stem>-known.png.
void writeRoomDump(const Path& file, const Image& map);

}  // namespace fl::shell
