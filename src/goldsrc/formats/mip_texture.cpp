#include "goldsrc/formats/mip_texture.h"

#include "core/base/error.h"

namespace fl::goldsrc {
namespace {

void checkSize(const FileView& file, int width, int height) {
    file.require(width > 0 && height > 0, "picture sizes");
    file.limit(std::max(width, height), kMaxTextureSide, "texels along a picture");
}

}  // namespace

IndexedImage readPixels(const FileView& file, int64_t offset, int width, int height) {
    checkSize(file, width, height);
    return {width, height, file.records<uint8_t>(offset, width * height, kMaxTexelsPerFile, "pictures")};
}

Palette readPalette(const FileView& file, int64_t offset, int colourCount) {
    Palette palette;
    const auto colours = file.records<Rgb8>(offset, colourCount, palette.size(), "colours");
    std::copy(colours.begin(), colours.end(), palette.begin());
    return palette;
}

IndexedImage readMipTexture(const FileView& file, int64_t offset) {
    const auto record = file.record<MipTextureRecord>(offset, "textures");
    checkSize(file, record.width, record.height);
    const int64_t end = offset + record.levelOffsets[3] + (record.width / 8) * (record.height / 8);
    // GoldSrc ignores the count that comes first, and some tools write nonsense there.
    const Palette palette = readPalette(file, end + 2, 256);

    // Last, so that a damaged texture costs nothing, however often a map asks for it.
    IndexedImage image = readPixels(file, offset + record.levelOffsets[0], record.width, record.height);
    image.palette = palette;
    return image;
}

void appendMipTexture(FileBuilder& file, std::string_view name, const IndexedImage& image) {
    FL_ASSERT(image.width % 8 == 0 && image.height % 8 == 0);
    MipTextureRecord record{FixedText<16>(name), image.width, image.height};
    const int32_t start = file.append(record);
    for (int level = 0; level < 4; ++level) {
        std::vector<uint8_t> indices;
        for (int y = 0; y < image.height; y += 1 << level) {
            for (int x = 0; x < image.width; x += 1 << level)
                indices.push_back(image.indices[y * image.width + x]);
        }
        record.levelOffsets[level] = file.append(indices) - start;
    }
    file.append(uint16_t{256});
    file.append(image.palette);
    file.align();
    file.overwrite(start, record);
}

}  // namespace fl::goldsrc
