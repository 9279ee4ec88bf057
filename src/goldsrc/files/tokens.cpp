#include "goldsrc/files/tokens.h"

#include <algorithm>

#include "core/base/text.h"

namespace fl::goldsrc {
namespace {

bool isBlank(char c) {
    return static_cast<unsigned char>(c) <= ' ';
}

bool endsLine(char c) {
    return c == '\n' || c == '\r';
}

bool isBrace(char c) {
    return c == '{' || c == '}';
}

bool endsWord(std::string_view rest) {
    return rest.empty() || isBlank(rest[0]) || isBrace(rest[0]) || rest[0] == '"' || rest.starts_with("//");
}

}  // namespace

Tokens::Tokens(std::string_view text) : rest_(withoutBom(text.substr(0, text.find('\0')))) {}

void Tokens::skipBlanks() {
    while (!rest_.empty()) {
        if (rest_.starts_with("//")) {
            rest_.remove_prefix(std::ranges::find_if(rest_, endsLine) - rest_.begin());
        } else if (isBlank(rest_[0])) {
            if (rest_[0] == '\n') ++line_;
            rest_.remove_prefix(1);
        } else {
            return;
        }
    }
}

std::optional<Token> Tokens::next() {
    skipBlanks();
    if (rest_.empty()) return std::nullopt;

    Token token{.quoted = rest_[0] == '"', .line = line_};
    size_t length = 1;
    if (token.quoted) {
        token.text = rest_.substr(1, rest_.find('"', 1) - 1);
        length = std::min(token.text.size() + 2, rest_.size());
        line_ += static_cast<int>(std::count(token.text.begin(), token.text.end(), '\n'));
    } else {
        while (!isBrace(rest_[0]) && !endsWord(rest_.substr(length))) ++length;
        token.text = rest_.substr(0, length);
    }
    rest_.remove_prefix(length);
    return token;
}

}  // namespace fl::goldsrc
