// Plain data to bytes and back. One function lists a structure's fields for both directions:
//
//     void fields(auto& archive, Decal& decal) { archive(decal.name, decal.origin, decal.entity); }
//
// It belongs in the structure's namespace, or in this one. docs/developers/save-format.md gives the encoding.
#pragma once

#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <map>
#include <optional>
#include <string>
#include <type_traits>

#include "core/base/files.h"
#include "core/base/math.h"

namespace fl::serial {

static_assert(std::endian::native == std::endian::little);

template <typename T>
concept Scalar = std::is_arithmetic_v<T> || std::is_enum_v<T>;

class Writer {
public:
    template <typename... Values>
    void operator()(const Values&... values) {
        (write(values), ...);
    }

    // For a structure in which any bytes are valid.
    void raw(const void* data, size_t size) {
        if (size > buffer_.size() - used_) grow(size);
        if (size > 0) std::memcpy(&buffer_[used_], data, size);
        used_ += size;
    }

    // The same for a list of them.
    template <typename T>
    void rawList(const std::vector<T>& list) {
        write(static_cast<uint32_t>(list.size()));
        raw(list.data(), list.size() * sizeof(T));
    }

    ByteSpan written() const { return std::span(buffer_).first(used_); }
    Bytes take() &&;

    // Keeps the memory.
    void clear() { used_ = 0; }

private:
    template <typename T>
    void write(const T& value) {
        if constexpr (Scalar<T>) {
            raw(&value, sizeof value);
        } else {
            fields(*this, const_cast<T&>(value));
        }
    }
    template <typename T>
    void write(const std::vector<T>& list) {
        write(static_cast<uint32_t>(list.size()));
        for (const T& item : list) write(item);
    }
    template <typename T>
    void write(const std::map<std::string, T>& named) {
        write(static_cast<uint32_t>(named.size()));
        for (const auto& [name, item] : named) (*this)(name, item);
    }
    template <typename T>
    void write(const std::optional<T>& value) {
        write(value.has_value());
        if (value) write(*value);
    }
    void write(const Bytes& run) { rawList(run); }
    void write(const std::string& text) {
        write(static_cast<uint32_t>(text.size()));
        raw(text.data(), text.size());
    }

    void grow(size_t more);

    Bytes buffer_;
    size_t used_ = 0;
};

// What a Reader does about floating-point numbers.
enum class Numbers {
    Finite,   // It throws at any other.
    Clamped,  // To a size that is safe to square, or to make an int of. NaN becomes the lowest.
};

// Throws where the bytes run out. Integers and enumerations can be anything. It reads each byte once, so
// another process may be changing them.
class Reader {
public:
    explicit Reader(ByteSpan bytes, Numbers numbers = Numbers::Finite) : rest_(bytes), numbers_(numbers) {}

    template <typename... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    void raw(void* data, size_t size) {
        if (size > 0) std::memcpy(data, take(size).data(), size);
    }

    template <typename T>
    void rawList(std::vector<T>& list) {
        uint32_t count = 0;
        read(count);
        const ByteSpan taken = take(count * sizeof(T));
        list.resize(count);
        if (count > 0) std::memcpy(static_cast<void*>(list.data()), taken.data(), taken.size());
    }

private:
    template <typename T>
    void read(T& value) {
        if constexpr (Scalar<T>) {
            raw(&value, sizeof value);
            if constexpr (std::is_floating_point_v<T>) check(value);
        } else {
            fields(*this, value);
        }
    }
    template <typename T>
    void read(std::vector<T>& list) {
        list.resize(readCount(sizeof(T)));
        for (T& item : list) read(item);
    }
    template <typename T>
    void read(std::map<std::string, T>& named) {
        for (uint32_t left = readCount(sizeof(std::string) + sizeof(T)); left > 0; --left) {
            std::string name;
            read(name);
            read(named[name]);
        }
    }
    template <typename T>
    void read(std::optional<T>& value) {
        bool present = false;
        read(present);
        value.reset();
        if (present) read(value.emplace(T()));
    }
    void read(bool& value) { value = take(1)[0] != std::byte{0}; }
    void read(Bytes& run) { rawList(run); }
    void read(std::string& text);

    template <typename Number>
    void check(Number& value) const {
        constexpr Number kLargest = 1e7;
        if (std::abs(value) <= kLargest) return;
        if (numbers_ == Numbers::Clamped) value = confine(value, -kLargest, kLargest);
        if (!std::isfinite(value)) refuse("a number in it is not finite");
    }

    ByteSpan take(size_t size) {
        if (size > rest_.size()) refuse("it ends too soon");
        return std::exchange(rest_, rest_.subspan(size)).first(size);
    }

    uint32_t readCount(size_t bytesPerItem);
    [[noreturn]] static void refuse(const char* cause);

    ByteSpan rest_;
    Numbers numbers_;
    size_t items_ = 0;
    size_t itemBytes_ = 0;
};

template <glm::length_t Length, typename Number>
void fields(auto& archive, glm::vec<Length, Number>& vector) {
    for (glm::length_t axis = 0; axis < Length; ++axis) archive(vector[axis]);
}

template <typename T, size_t Size>
void fields(auto& archive, std::array<T, Size>& items) {
    for (T& item : items) archive(item);
}

template <typename T>
Bytes encode(const T& value) {
    Writer writer;
    writer(value);
    return std::move(writer).take();
}

template <typename T>
T decode(ByteSpan bytes, Numbers numbers = Numbers::Finite) {
    T value{};
    Reader reader(bytes, numbers);
    reader(value);
    return value;
}

}  // namespace fl::serial
