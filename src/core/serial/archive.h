// Plain data to bytes and back. One function lists a structure's fields for both directions:
//
//     void fields(auto& archive, Decal& decal) { archive(decal.name, decal.origin, decal.entity); }
//
// It belongs in the structure's namespace, or in this one. docs/manual/saves.md gives the encoding.
#pragma once

#include <bit>
#include <cstdint>
#include <map>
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

    // For a structure whose layout the libraries' interface has fixed.
    void raw(const void* data, size_t size);

    Bytes bytes;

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
    void write(const Vec3& vector) { (*this)(vector.x, vector.y, vector.z); }
    void write(const Bytes& run) { writeRun(run); }
    void write(const std::string& text) { writeRun(asBytes(text)); }
    void writeRun(ByteSpan run);
};

// Throws where the bytes run out, and at a number that is not finite. Other values can be anything.
class Reader {
public:
    explicit Reader(ByteSpan bytes) : rest_(bytes) {}

    template <typename... Values>
    void operator()(Values&... values) {
        (read(values), ...);
    }

    void raw(void* data, size_t size);

private:
    template <typename T>
    void read(T& value) {
        if constexpr (Scalar<T>) {
            raw(&value, sizeof value);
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
    void read(bool& value);
    void read(float& value);
    void read(double& value);
    void read(Vec3& vector) { (*this)(vector.x, vector.y, vector.z); }
    void read(Bytes& run);
    void read(std::string& text);

    ByteSpan take(size_t size);
    ByteSpan takeRun();
    uint32_t readCount(size_t bytesPerItem);

    ByteSpan rest_;
    size_t items_ = 0;
    size_t itemBytes_ = 0;
};

template <typename T>
Bytes encode(const T& value) {
    Writer writer;
    writer(value);
    return std::move(writer.bytes);
}

template <typename T>
T decode(ByteSpan bytes) {
    T value{};
    Reader reader(bytes);
    reader(value);
    return value;
}

}  // namespace fl::serial
