// What the two loaders share.
#pragma once

#include "goldsrc/files/file_view.h"
#include "lambdavr/game/libraries/images/image.h"

namespace fl::x86 {

constexpr int64_t kLargestImage = 256 << 20;
constexpr int64_t kMostSymbols = 200'000;

Image loadPe(const goldsrc::FileView& file);
Image loadElf(const goldsrc::FileView& file);

// Checked access to an image that is being loaded, by offsets from its start.
class ImageView : public goldsrc::FileView {
public:
    explicit ImageView(const Image& image);

    Address address(int64_t offset, int64_t size, const char* what) const {
        return addressOf(slice(offset, size, what).data());
    }

    void fill(int64_t offset, ByteSpan contents, const char* what);
    std::string text(int64_t offset, const char* what);

private:
    goldsrc::Budget copied_;
};

}  // namespace fl::x86
