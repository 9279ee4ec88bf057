// The record of a texture, which maps and WADs share: four sizes of the picture, then its palette.
#pragma once

#include "goldsrc/files/file_view.h"
#include "goldsrc/formats/indexed_image.h"

namespace fl::goldsrc {

// What all the pictures of one map, model, sprite or WAD may add up to.
constexpr int64_t kMaxTexelsPerFile = 128 << 20;

struct MipTextureRecord {
    FixedText<16> name;
    int32_t width;
    int32_t height;
    std::array<int32_t, 4> levelOffsets;  // From the record. Zero in a map that leaves the picture to a WAD.
};

// The largest size only: the renderer makes better ones from it.
IndexedImage readMipTexture(const FileView& file, int64_t offset);

// The sides must be multiples of 8.
void appendMipTexture(FileBuilder& file, std::string_view name, const IndexedImage& image);

// The parts that sprites and skins have too.
IndexedImage readPixels(const FileView& file, int64_t offset, int width, int height);
Palette readPalette(const FileView& file, int64_t offset, int colourCount);

}  // namespace fl::goldsrc
