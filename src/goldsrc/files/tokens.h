// Splits the text of GoldSrc's and Steam's files: words, "quoted strings", braces and // comments.
#pragma once

#include <optional>
#include <string_view>

namespace fl::goldsrc {

struct Token {
    std::string_view text;  // Without its quotes. A backslash is an ordinary character.
    bool quoted = false;
    int line = 0;  // From 1.

    bool is(char brace) const { return !quoted && text.size() == 1 && text[0] == brace; }
};

class Tokens {
public:
    // Skips a byte order mark, and ends at the first zero byte.
    explicit Tokens(std::string_view text);

    std::optional<Token> next();

private:
    void skipBlanks();

    std::string_view rest_;
    int line_ = 1;
};

}  // namespace fl::goldsrc
