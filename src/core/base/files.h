// Whole files in and out. Each function throws an Error that names the file.
#pragma once

#include <cstddef>
#include <filesystem>
#include <span>
#include <string_view>
#include <utility>
#include <vector>

namespace fl {

using Path = std::filesystem::path;
using Bytes = std::vector<std::byte>;
using ByteSpan = std::span<const std::byte>;

inline std::string_view asText(ByteSpan bytes) {
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

inline ByteSpan asBytes(std::string_view text) {
    return std::as_bytes(std::span(text));
}

// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int descriptor = -1) : descriptor_(descriptor) {}
    Descriptor(Descriptor&& other) noexcept : descriptor_(std::exchange(other.descriptor_, -1)) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(descriptor_, other.descriptor_);
        return *this;
    }
    ~Descriptor();

    int get() const { return descriptor_; }
    explicit operator bool() const { return descriptor_ >= 0; }

private:
    int descriptor_;
};

// Refuses anything but a regular file of at most `limit` bytes, before reading it.
Bytes readFile(const Path& path, size_t limit);

// On failure errno has the cause.
bool writeAll(const Descriptor& file, ByteSpan bytes);

enum class Readers { Anyone, OwnerOnly };

// A new file in place of any at `path`, and its missing folders. This one does not throw: on failure the
// descriptor is empty, errno has the cause, and part of the file may be left.
Descriptor createFile(const Path& path, ByteSpan contents, Readers readers);

// Writes beside `path` and renames, so a reader sees the old contents or the new, and a link at `path`
// is replaced rather than followed. Creates missing folders.
void writeFile(const Path& path, ByteSpan contents, Readers readers = Readers::Anyone);

// In falling order of names, so that "maps" always comes before "Maps". Nothing if the folder cannot be read.
std::vector<std::filesystem::directory_entry> entriesOf(const Path& folder);

// The folder that holds the running program.
Path programFolder();

}  // namespace fl
