#include "fields.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <cstring>

namespace fl::range {

bool FieldReader::wants(std::string_view name) {
    found_ |= name == key_;
    return name == key_;
}

void FieldReader::text(std::string_view name, abi::StringOffset& value) {
    if (wants(name)) value = *value_ != '\0' ? engine.allocateString(value_) : 0;
}

// Whatever follows the last number that parses is zero. So is a number that sums could overflow with.
void FieldReader::numbers(std::string_view name, std::span<float> values, Vec3 base) {
    constexpr float kLargest = 1e9f;
    if (!wants(name)) return;
    const char* next = value_;
    const char* end = next + std::strlen(next);
    for (int axis = 0; axis < std::ssize(values); ++axis) {
        float number = 0;
        next = std::from_chars(next + std::strspn(next, " "), end, number).ptr;
        values[axis] = base[axis] + (std::abs(number) <= kLargest ? number : 0);
    }
}

void FieldReader::integer(std::string_view name, int& value) {
    if (wants(name)) std::from_chars(value_, value_ + std::strlen(value_), value);
}

// An engine takes a full buffer as the sign that the save has failed.
void FieldWriter::write(std::string_view name, std::string_view value) {
    for (const std::string_view piece : {name, value}) {
        if (std::ssize(piece) >= save_.capacity - save_.used) {
            save_.used = save_.capacity;
            return;
        }
        save_.cursor = std::copy(piece.begin(), piece.end(), save_.cursor);
        *save_.cursor++ = '\0';
        save_.used += static_cast<int32_t>(piece.size()) + 1;
    }
}

void FieldWriter::text(std::string_view name, abi::StringOffset& value) {
    write(name, textOf(value));
}

// In the fewest digits that read back as the same number.
void FieldWriter::numbers(std::string_view name, std::span<float> values, Vec3 base) {
    std::array<char, 64> digits{};
    char* end = digits.data();
    for (int axis = 0; axis < std::ssize(values); ++axis) {
        if (axis > 0) *end++ = ' ';
        end = std::to_chars(end, end + 16, values[axis] - base[axis]).ptr;
    }
    write(name, {digits.data(), end});
}

void FieldWriter::integer(std::string_view name, int& value) {
    std::array<char, 16> digits{};
    write(name, {digits.data(), std::to_chars(digits.begin(), digits.end(), value).ptr});
}

}  // namespace fl::range
