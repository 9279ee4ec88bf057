#include "core/base/image.h"

#include <png.h>

#include "core/base/error.h"

namespace fl {

Image readPng(const Path& path) {
    constexpr size_t kMaxFileBytes = size_t{256} << 20;
    constexpr unsigned kMaxSide = 8192;  // A small file can unpack to gigabytes.
    const Bytes file = readFile(path, kMaxFileBytes);

    png_image png{.version = PNG_IMAGE_VERSION};
    if (png_image_begin_read_from_memory(&png, file.data(), file.size()) == 0) {
        fail("{} is not a PNG picture: {}", path.string(), png.message);
    }
    if (png.width > kMaxSide || png.height > kMaxSide) {
        png_image_free(&png);
        fail("{} is {}x{}, over the limit of {} a side", path.string(), png.width, png.height, kMaxSide);
    }
    png.format = PNG_FORMAT_RGBA;
    png.flags |= PNG_IMAGE_FLAG_16BIT_sRGB;  // libpng would take an untagged 16-bit file for linear light.
    Image image(static_cast<int>(png.width), static_cast<int>(png.height));
    if (png_image_finish_read(&png, nullptr, image.pixels.data(), 0, nullptr) == 0) {
        fail("{} is damaged: {}", path.string(), png.message);
    }
    return image;
}

void writePng(const Path& path, const Image& image, Readers readers) {
    png_image png{.version = PNG_IMAGE_VERSION,
                  .width = static_cast<png_uint_32>(image.width),
                  .height = static_cast<png_uint_32>(image.height),
                  .format = PNG_FORMAT_RGBA,
                  .flags = PNG_IMAGE_FLAG_FAST};
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(png);
    Bytes file(size);
    if (png_image_write_to_memory(&png, file.data(), &size, 0, image.pixels.data(), 0, nullptr) == 0) {
        fail("cannot encode {}: {}", path.string(), png.message);
    }
    writeFile(path, ByteSpan(file).first(size), readers);
}

}  // namespace fl
