#include "core/serial/archive.h"

#include <cmath>
#include <cstring>

#include "core/base/error.h"

namespace fl::serial {
namespace {

// In all lists together. An empty item takes more memory than file, so the file's size is no bound.
constexpr size_t kMaxItems = 2'000'000;
constexpr size_t kMaxItemBytes = 192 << 20;  // That many entities fit, but not that many levels.

}  // namespace

void Writer::raw(const void* data, size_t size) {
    const auto* first = static_cast<const std::byte*>(data);
    bytes.insert(bytes.end(), first, first + size);
}

void Writer::writeRun(ByteSpan run) {
    write(static_cast<uint32_t>(run.size()));
    raw(run.data(), run.size());
}

ByteSpan Reader::take(size_t size) {
    if (size > rest_.size()) fail("it ends too soon");
    return std::exchange(rest_, rest_.subspan(size)).first(size);
}

ByteSpan Reader::takeRun() {
    uint32_t size = 0;
    read(size);
    return take(size);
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

void Reader::raw(void* data, size_t size) {
    std::memcpy(data, take(size).data(), size);
}

void Reader::read(bool& value) {
    value = take(1)[0] != std::byte{0};
}

void Reader::read(float& value) {
    raw(&value, sizeof value);
    if (!std::isfinite(value)) fail("a number in it is not finite");
}

void Reader::read(double& value) {
    raw(&value, sizeof value);
    if (!std::isfinite(value)) fail("a number in it is not finite");
}

void Reader::read(Bytes& run) {
    const ByteSpan taken = takeRun();
    run.assign(taken.begin(), taken.end());
}

void Reader::read(std::string& text) {
    text = asText(takeRun());
}

}  // namespace fl::serial
