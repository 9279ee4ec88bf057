// The fields of a server's message. Past its end they are zero, and the message counts as cut short.
#pragma once

#include <cstdint>
#include <span>
#include <string>

#include "core/base/math.h"

namespace fl::effects {

class MessageReader {
public:
    explicit MessageReader(std::span<const uint8_t> bytes) : rest_(bytes) {}

    bool cutShort() const { return cutShort_; }

    uint8_t byte() {
        cutShort_ |= rest_.empty();
        if (cutShort_) return 0;
        const uint8_t value = rest_.front();
        rest_ = rest_.subspan(1);
        return value;
    }

    uint16_t word() {
        const int low = byte();
        return static_cast<uint16_t>(low | byte() << 8);
    }

    int16_t signedWord() { return static_cast<int16_t>(word()); }
    float coordinate() { return static_cast<float>(signedWord()) / 8; }
    Vec3 point() { return {coordinate(), coordinate(), coordinate()}; }

    std::string text() {
        std::string letters;
        while (const uint8_t letter = byte()) letters += static_cast<char>(letter);
        return letters;
    }

private:
    std::span<const uint8_t> rest_;
    bool cutShort_ = false;
};

}  // namespace fl::effects
