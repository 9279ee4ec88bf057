// The text files that people edit: liblist.gam, titles.txt, sentences.txt, sprite lists and the like.
#pragma once

#include <functional>
#include <string>

#include "goldsrc/files/file_system.h"

namespace fl::goldsrc {

constexpr size_t kMaxTextBytes = 2 << 20;

// Throws if it is UTF-16 or over the limit. `name` is for messages.
std::string_view checkedText(ByteSpan file, std::string_view name);

// For a file that a game can do without. Empty if it is missing, or, with one log line, if it is refused.
// It has no byte order mark, and its lines end in a line feed.
std::string readText(const FileSystem& files, std::string_view name);

// For a console's `exec`. `files` must outlive it.
std::function<std::optional<std::string>(std::string_view name)> configReaderOf(const FileSystem& files);

// Any file, with a terminator after it, for a game library to parse in place and give back to `free`. Null,
// with `size` untouched, if it cannot be read. A .txt file is tidied as by `readText`, unless it is UTF-16.
uint8_t* loadForLibrary(const FileSystem& files, std::string_view name, int* size);

// Its size as loaded, or -1.
int sizeForLibrary(const FileSystem& files, std::string_view name);

}  // namespace fl::goldsrc
