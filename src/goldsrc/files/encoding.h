// Turns the bytes of a game's text into letters, with the C library's iconv.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace fl::goldsrc {

bool isUtf16(std::string_view saved);

// As UTF-8, without a byte order mark. A line that is neither that nor UTF-16 is in the Windows code page of
// `language`, which is Steam's name for it, or empty for English. Bytes that mean nothing become U+FFFD.
std::string decodeText(std::string_view saved, std::string_view language = {});

// Nothing if it is not UTF-8.
std::optional<std::u32string> lettersIfUtf8(std::string_view text);

// Of any text that `decodeText` takes.
std::u32string lettersOf(std::string_view saved, std::string_view language = {});

// iconv loads a file for each encoding. This does so now, for a process that is about to be confined.
void loadDecoders(std::string_view language);

}  // namespace fl::goldsrc
