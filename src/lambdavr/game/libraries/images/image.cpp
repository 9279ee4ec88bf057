#include "lambdavr/game/libraries/images/image.h"

#include "lambdavr/game/libraries/images/formats.h"

namespace fl::x86 {

ImageView::ImageView(const Image& image)
    : FileView({at<std::byte>(image.pages.address()), image.pages.size()}, image.name),
      copied_(*this, kLargestImage, "bytes of sections and names") {}

void ImageView::fill(int64_t offset, ByteSpan contents, const char* what) {
    copied_.spend(std::ssize(contents));
    std::ranges::copy(contents, at<std::byte>(address(offset, std::ssize(contents), what)));
}

std::string ImageView::text(int64_t offset, const char* what) {
    const std::string_view rest = asText(slice(offset, std::ssize(bytes()) - offset, what));
    const size_t length = rest.find('\0');
    require(length != std::string_view::npos, what);
    copied_.spend(static_cast<int64_t>(length));
    return std::string(rest.substr(0, length));
}

Image loadImage(ByteSpan file, const std::string& name) {
    if (asText(file).starts_with("MZ")) return loadPe({file, name});
    if (asText(file).starts_with("\177ELF")) return loadElf({file, name});
    fail("{} is not a library; get a fresh copy", name);
}

Image loadImage(const Path& file) {
    return loadImage(readFile(file, kLargestImage), file.filename().string());
}

}  // namespace fl::x86
