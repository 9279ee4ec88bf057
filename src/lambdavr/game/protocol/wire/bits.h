// Numbers in as few bits as they need, lowest bit first.
#pragma once

#include <string>

#include "core/base/files.h"

namespace fl::wire {

// `natural` and `integer` use the exponential Golomb code: a number of up to `order` bits takes one more, and
// each further bit takes two.
class BitWriter {
public:
    void bits(uint32_t value, int count);
    void natural(uint32_t value, int order = 0);
    void integer(int32_t value, int order = 0);
    void text(std::string_view letters);

    size_t byteCount() const { return bytes_.size() + (pendingCount_ + 7) / 8; }
    Bytes take() &&;

private:
    Bytes bytes_;
    uint64_t pending_ = 0;
    int pendingCount_ = 0;
};

// Throws where the bits run out.
class BitReader {
public:
    explicit BitReader(ByteSpan bytes) : bytes_(bytes) {}

    uint32_t bits(int count);
    uint32_t natural(int order = 0);
    int32_t integer(int order = 0);
    std::string text(size_t mostBytes);

    // A natural number. Throws if it is over `most`.
    uint32_t count(size_t most, int order = 0);

private:
    ByteSpan bytes_;
    uint64_t pending_ = 0;
    int pendingCount_ = 0;
};

}  // namespace fl::wire
