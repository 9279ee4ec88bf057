#include "lambdavr/game/client/hud/alphabet.h"

#include <algorithm>

#include "goldsrc/files/encoding.h"

namespace fl::hud {
namespace {

constexpr size_t kAsciiCount = 128;

}  // namespace

Alphabet::Alphabet(std::string_view language) : language_(language) {
    for (size_t byte = 0; byte < letters_.size(); ++byte) {
        const std::u32string letter = goldsrc::lettersOf(std::string(1, static_cast<char>(byte)), language);
        letters_[byte] = letter.empty() ? U'\uFFFD' : letter.front();
    }
}

char Alphabet::byteFor(char32_t letter) {
    if (letter < kAsciiCount) return static_cast<char>(letter);
    size_t byte = std::ranges::find(letters_, letter) - letters_.begin();
    if (byte == letters_.size()) {
        for (byte = kAsciiCount; byte < used_.size() && used_[byte];) ++byte;
        if (byte == used_.size()) return '?';
        letters_[byte] = letter;
    }
    used_.set(byte);
    return static_cast<char>(byte);
}

std::string Alphabet::encode(std::string_view saved) {
    std::string bytes;
    for (const char32_t letter : goldsrc::lettersOf(saved, language_)) bytes += byteFor(letter);
    return bytes;
}

std::u32string Alphabet::lettersOf(std::string_view text) const {
    if (std::optional<std::u32string> letters = goldsrc::lettersIfUtf8(text)) return *std::move(letters);
    std::u32string letters;
    for (const char byte : text) letters += (*this)[byte];
    return letters;
}

}  // namespace fl::hud
