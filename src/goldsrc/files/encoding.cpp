#include "goldsrc/files/encoding.h"

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <list>

#include <iconv.h>

#include "core/base/error.h"

namespace fl::goldsrc {
namespace {

constexpr std::pair<std::string_view, const char*> kCodePages[] = {
    {"bulgarian", "CP1251"}, {"czech", "CP1250"},    {"greek", "CP1253"},   {"hungarian", "CP1250"},
    {"japanese", "CP932"},   {"koreana", "CP949"},   {"polish", "CP1250"},  {"romanian", "CP1250"},
    {"russian", "CP1251"},   {"schinese", "CP936"},  {"tchinese", "CP950"}, {"thai", "CP874"},
    {"turkish", "CP1254"},   {"ukrainian", "CP1251"}};

const char* codePageOf(std::string_view language) {
    for (const auto& [name, codePage] : kCodePages) {
        if (name == language) return codePage;
    }
    return "CP1252";
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](char byte) { return (byte & 0x80) == 0; });
}

class Converter {
public:
    Converter(const char* from, const char* to) : state_(::iconv_open(to, from)) {
        if (reinterpret_cast<intptr_t>(state_) == -1)
            fail("the C library cannot read {}: install its gconv modules", from);
    }
    Converter(const Converter&) = delete;
    Converter& operator=(const Converter&) = delete;
    ~Converter() { ::iconv_close(state_); }

    // Moves what it can from `rest` to `converted`. False if it stops at a byte that means nothing. A letter
    // that the end cuts off stays in `rest`.
    bool convert(std::string_view& rest, std::string& converted) const {
        bool isValid = true;
        for (bool isFull = true; isFull;) {
            char buffer[1024];
            char* in = const_cast<char*>(rest.data());
            char* out = buffer;
            size_t left = rest.size();
            size_t room = sizeof buffer;
            const int error = ::iconv(state_, &in, &left, &out, &room) == static_cast<size_t>(-1) ? errno : 0;
            converted.append(buffer, out);
            rest.remove_prefix(rest.size() - left);
            isFull = error == E2BIG;
            isValid = error != EILSEQ;
        }
        return isValid;
    }

    // To UTF-8, from an encoding whose letters are multiples of `unit` bytes.
    void convertAll(std::string_view rest, std::string& converted, size_t unit) const {
        while (!convert(rest, converted)) {
            converted += "\uFFFD";
            rest.remove_prefix(std::min(unit, rest.size()));
        }
    }

private:
    iconv_t state_;
};

}  // namespace

bool isUtf16(std::string_view saved) {
    return saved.starts_with("\xFF\xFE") || saved.starts_with("\xFE\xFF");
}

// Line by line, because translators paste new text into old files.
std::string decodeText(std::string_view saved, std::string_view language) {
    saved = withoutBom(saved);
    if (isAscii(saved)) return std::string(saved);
    std::string text;
    if (isUtf16(saved)) {
        Converter("UTF-16", "UTF-8").convertAll(saved, text, 2);
        return text;
    }
    const Converter codePage(codePageOf(language), "UTF-8");
    while (!saved.empty()) {
        const std::string_view line = saved.substr(0, std::min(saved.find('\n'), saved.size() - 1) + 1);
        saved.remove_prefix(line.size());
        if (isAscii(line) || lettersIfUtf8(line)) {
            text += line;
        } else {
            codePage.convertAll(line, text, 1);
        }
    }
    return text;
}

std::optional<std::u32string> lettersIfUtf8(std::string_view text) {
    if (isAscii(text)) return std::u32string(text.begin(), text.end());
    std::string bytes;
    if (!Converter("UTF-8", "WCHAR_T").convert(text, bytes) || !text.empty()) return std::nullopt;
    std::u32string letters(bytes.size() / sizeof(char32_t), 0);
    std::memcpy(letters.data(), bytes.data(), bytes.size());
    return letters;
}

std::u32string lettersOf(std::string_view saved, std::string_view language) {
    return lettersIfUtf8(decodeText(saved, language)).value_or(U"");
}

void loadDecoders(std::string_view language) {
    static std::list<Converter> kept;
    for (const char* encoding : {"UTF-16", codePageOf(language)}) kept.emplace_back(encoding, "UTF-8");
}

}  // namespace fl::goldsrc
