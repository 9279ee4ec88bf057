// Little-endian records in and out of a file's bytes. No read can pass the end of the file.
#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <string>

#include "core/base/files.h"
#include "core/base/math.h"

namespace fl::goldsrc {

static_assert(std::endian::native == std::endian::little);

using Magic = std::array<char, 4>;

// A name in a record. It need not end in a zero.
template <size_t N>
struct FixedText {
    std::array<char, N> letters{};

    FixedText() = default;
    explicit FixedText(std::string_view text) { text.copy(letters.data(), N - 1); }

    std::string text() const { return {letters.data(), ::strnlen(letters.data(), N)}; }
};

template <typename T>
T loadUnaligned(const std::byte* bytes) {
    T value{};
    std::memcpy(static_cast<void*>(&value), bytes, sizeof value);
    return value;
}

// False for NaN, and for anything so large that sums and products of it could overflow.
inline bool isSane(float value) {
    return std::abs(value) <= 1e9f;
}

inline bool isSane(Vec3 value) {
    return isSane(value.x) && isSane(value.y) && isSane(value.z);
}

inline bool isSane(const Box& box) {
    return isSane(box.min) && isSane(box.max);
}

inline bool isIndex(int64_t index, size_t size) {
    return static_cast<uint64_t>(index) < size;
}

inline bool isRange(int64_t first, int64_t count, size_t size) {
    return first >= 0 && count >= 0 && static_cast<uint64_t>(first + count) <= size;
}

// `what` is always a part of the file, in the plural: "faces".
class FileView {
public:
    FileView(ByteSpan bytes, std::string_view name) : bytes_(bytes), name_(name) {}

    ByteSpan bytes() const { return bytes_; }
    std::string_view name() const { return name_; }

    void require(bool valid, const char* what) const {
        if (!valid) failDamaged(what);
    }
    void limit(int64_t count, int64_t most, const char* what) const;

    ByteSpan slice(int64_t offset, int64_t size, const char* what) const;

    template <typename T>
    T record(int64_t offset, const char* what) const {
        return loadUnaligned<T>(slice(offset, sizeof(T), what).data());
    }

    template <typename T>
    std::vector<T> records(int64_t offset, int64_t count, int64_t most, const char* what) const {
        if (count == 0) return {};
        limit(count, most, what);
        const ByteSpan source = slice(offset, count * static_cast<int64_t>(sizeof(T)), what);
        std::vector<T> result(count);
        std::memcpy(static_cast<void*>(result.data()), source.data(), source.size());
        return result;
    }

private:
    [[noreturn]] void failDamaged(const char* what) const;

    ByteSpan bytes_;
    std::string_view name_;
};

// A total that a file may not exceed. Records can share their data, so a small file could otherwise ask
// for any amount of memory or time.
class Budget {
public:
    Budget(const FileView& file, int64_t most, const char* what) : file_(file), most_(most), what_(what) {}

    void spend(int64_t amount) {
        spent_ += amount;
        if (spent_ > most_) file_.limit(spent_, most_, what_);
    }

private:
    FileView file_;
    int64_t most_;
    const char* what_;
    int64_t spent_ = 0;
};

class FileBuilder {
public:
    int32_t size() const { return static_cast<int32_t>(bytes_.size()); }

    // Both return where they put it.
    template <typename T>
    int32_t append(const T& record) {
        return appendBytes(std::as_bytes(std::span(&record, 1)));
    }
    template <typename T>
    int32_t append(const std::vector<T>& records) {
        return appendBytes(std::as_bytes(std::span(records)));
    }

    template <typename T>
    void overwrite(int32_t offset, const T& record) {
        std::memcpy(bytes_.data() + offset, static_cast<const void*>(&record), sizeof record);
    }

    void align() { bytes_.resize((bytes_.size() + 3) / 4 * 4); }
    Bytes finish() { return std::move(bytes_); }

private:
    int32_t appendBytes(ByteSpan bytes);

    Bytes bytes_;
};

}  // namespace fl::goldsrc
