// A client library lays its titles out byte by byte, from a table of 256 widths. So each letter that a game
// uses gets one byte: the one in its language's code page, or else one that the game has no use for.
#pragma once

#include <array>
#include <bitset>
#include <string>

namespace fl::hud {

class Alphabet {
public:
    explicit Alphabet(std::string_view language);

    // Takes any text that `decodeText` does. Past 128 letters outside ASCII, new ones become '?'.
    std::string encode(std::string_view saved);

    char32_t operator[](int byte) const { return letters_[byte & 0xff]; }

    // Of what a library wants drawn: a title, or text from the server in UTF-8 or the code page.
    std::u32string lettersOf(std::string_view text) const;

private:
    char byteFor(char32_t letter);

    std::string language_;
    std::array<char32_t, 256> letters_{};
    std::bitset<256> used_;
};

}  // namespace fl::hud
