// Files that can show the wearer's room, and so are kept private: dumps, the saved map and core dumps.
#pragma once

#include "core/base/image.h"

namespace fl::glassd {

// Call it before the first picture of the room is in memory. The system writes a core dump to disk, and may
// send it on.
void keepMemoryOutOfCoreDumps();

// Only its owner can read the file. A missing folder is created, private too. Refuses a folder that is a link
// or is somebody else's, who could swap the file or read it as it is written.
void writePrivateFile(const Path& file, ByteSpan contents);

// Refuses a link, and a file that is somebody else's.
Bytes readPrivateFile(const Path& file, size_t limit);

// Writes a PNG as privately, and logs where it is.
void writeDump(const Path& file, const Image& image);

Image withStraightAlpha(Image premultiplied);

// Writes the map's colour to `file`, and how well it is known beside it, as <stem>-known.png.
void writeRoomDump(const Path& file, const Image& map);

}  // namespace fl::glassd
