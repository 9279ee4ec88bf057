#include "goldsrc/formats/indexed_image.h"

namespace fl::goldsrc {

Image IndexedImage::decode(Transparency transparency) const {
    std::array<Rgba8, 256> colours;
    const bool indexIsAlpha = transparency == Transparency::IndexIsAlpha;
    for (size_t i = 0; i < colours.size(); ++i) {
        const Rgb8 colour = indexIsAlpha ? palette.back() : palette[i];
        colours[i] = {colour.r, colour.g, colour.b, static_cast<uint8_t>(indexIsAlpha ? i : 255)};
    }
    if (transparency == Transparency::Masked) colours[kMaskIndex] = {};

    Image image(width, height);
    for (size_t i = 0; i < indices.size(); ++i) image.pixels[i] = colours[indices[i]];
    return image;
}

IndexedImage chequeredImage() {
    constexpr int kSide = 16;
    IndexedImage image{.width = kSide, .height = kSide, .palette = {{{40, 40, 40}, {200, 40, 200}}}};
    for (int y = 0; y < kSide; ++y) {
        for (int x = 0; x < kSide; ++x) image.indices.push_back((x < kSide / 2) == (y < kSide / 2));
    }
    return image;
}

}  // namespace fl::goldsrc
