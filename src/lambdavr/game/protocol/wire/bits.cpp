#include "lambdavr/game/protocol/wire/bits.h"

#include <bit>

#include "core/base/error.h"

namespace fl::wire {
namespace {

constexpr int kTextOrder = 3;

uint64_t lowest(uint64_t value, int count) {
    return value & ((uint64_t{1} << count) - 1);
}

}  // namespace

void BitWriter::bits(uint32_t value, int count) {
    pending_ |= lowest(value, count) << pendingCount_;
    for (pendingCount_ += count; pendingCount_ >= 8; pendingCount_ -= 8, pending_ >>= 8)
        bytes_.push_back(static_cast<std::byte>(pending_));
}

void BitWriter::natural(uint32_t value, int order) {
    const uint64_t shifted = value + (uint64_t{1} << order);
    const int width = static_cast<int>(std::bit_width(shifted)) - 1;
    bits(0, width - order);
    bits(1, 1);
    bits(static_cast<uint32_t>(shifted), width);
}

void BitWriter::integer(int32_t value, int order) {
    natural((static_cast<uint32_t>(value) << 1) ^ static_cast<uint32_t>(value >> 31), order);
}

void BitWriter::text(std::string_view letters) {
    natural(static_cast<uint32_t>(letters.size()), kTextOrder);
    for (const char letter : letters) bits(static_cast<uint8_t>(letter), 8);
}

Bytes BitWriter::take() && {
    if (pendingCount_ > 0) bits(0, 8 - pendingCount_);
    return std::move(bytes_);
}

uint32_t BitReader::bits(int count) {
    for (; pendingCount_ < count; pendingCount_ += 8) {
        if (bytes_.empty()) fail("it ends too soon");
        pending_ |= std::to_integer<uint64_t>(bytes_.front()) << pendingCount_;
        bytes_ = bytes_.subspan(1);
    }
    const auto value = static_cast<uint32_t>(lowest(pending_, count));
    pending_ >>= count;
    pendingCount_ -= count;
    return value;
}

uint32_t BitReader::natural(int order) {
    int width = order;
    while (bits(1) == 0)
        if (++width > 32) fail("a number in it is too long");
    return static_cast<uint32_t>((uint64_t{1} << width) + bits(width) - (uint64_t{1} << order));
}

int32_t BitReader::integer(int order) {
    const uint32_t folded = natural(order);
    return static_cast<int32_t>((folded >> 1) ^ (0 - (folded & 1)));
}

uint32_t BitReader::count(size_t most, int order) {
    const uint32_t value = natural(order);
    if (value > most) fail("a number in it is over its limit of {}", most);
    return value;
}

std::string BitReader::text(size_t mostBytes) {
    std::string letters(count(mostBytes, kTextOrder), '\0');
    for (char& letter : letters) letter = static_cast<char>(bits(8));
    return letters;
}

}  // namespace fl::wire
