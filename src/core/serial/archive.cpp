#include "core/serial/archive.h"

#include <algorithm>

#include "core/base/error.h"

namespace fl::serial {
namespace {

// In all lists together. An empty item takes more memory than file, so the file's size is no bound.
constexpr size_t kMaxItems = 2'000'000;
constexpr size_t kMaxItemBytes = 192 << 20;  // That many entities fit, but not that many levels.

}  // namespace

Bytes Writer::take() && {
    buffer_.resize(std::exchange(used_, 0));
    return std::move(buffer_);
}

void Writer::grow(size_t more) {
    buffer_.resize(std::max(used_ + more, 2 * buffer_.size()));
}

uint32_t Reader::readCount(size_t bytesPerItem) {
    uint32_t count = 0;
    read(count);
    items_ += count;
    itemBytes_ += count * bytesPerItem;
    if (items_ > kMaxItems) fail("its lists have over {} items", kMaxItems);
    if (itemBytes_ > kMaxItemBytes) fail("its lists take over {} MB", kMaxItemBytes >> 20);
    if (count > rest_.size()) fail("it ends too soon");
    return count;
}

void Reader::read(std::string& text) {
    uint32_t size = 0;
    read(size);
    text = asText(take(size));
}

void Reader::refuse(const char* cause) {
    throw Error(cause);
}

}  // namespace fl::serial
