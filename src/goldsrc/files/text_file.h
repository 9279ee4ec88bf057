// The text files that people edit: liblist.gam, titles.txt, sentences.txt, sprite lists and the like.
#pragma once

#include <functional>
#include <string>

#include "goldsrc/files/file_system.h"

namespace fl::goldsrc {

constexpr size_t kMaxTextBytes = 2 << 20;

// For a file that is not a game's, whose bytes stay as they are. Throws if it is UTF-16 or over the limit.
// `name` is for messages.
std::string_view checkedText(ByteSpan file, std::string_view name);

// A game's, as `decodeText` gives it, with lines that end in a line feed. Throws if it is not text or over
// the limit.
std::string decodeFile(ByteSpan file, std::string_view name, std::string_view language = {});

// For a file that a game can do without. Empty if it is missing, or, with one log line, if it is refused.
std::string readText(const FileSystem& files, std::string_view name);

// For a console's `exec`. `files` must outlive it.
std::function<std::optional<std::string>(std::string_view name)> configReaderOf(const FileSystem& files);

// Any file, for a game library to parse. Nothing if it cannot be read. A .txt file gets the line ends
// of `decodeFile`, and is UTF-8 in place of UTF-16, except in resource/, where libraries expect that.
std::optional<std::string> readForLibrary(const FileSystem& files, std::string_view name);

}  // namespace fl::goldsrc
