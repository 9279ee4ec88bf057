#include "lambdavr/frontend/menu/screen_keyboard.h"

#include <algorithm>
#include <array>

#include "core/base/text.h"
#include "lambdavr/frontend/menu/font.h"

namespace fl::menu {
namespace {

constexpr size_t kColumns = 12;

// Plain and shifted. What commands need most, _ - + . " and ;, needs no shift.
constexpr std::array<std::array<std::string_view, 2>, 4> kLetterRows{{{"1234567890-+", "!@#$%^&*()~="},
                                                                      {"qwertyuiop_/", "QWERTYUIOP|\\"},
                                                                      {"asdfghjkl;\"'", "ASDFGHJKL:[]"},
                                                                      {"zxcvbnm,.", "ZXCVBNM<>"}}};

}  // namespace

void ScreenKeyboard::type(std::string_view letters) {
    for (const char letter : letters) {
        if (letter == '\n') {
            enter_();
        } else if (letter == '\b') {
            line.resize(backspaced(line).size());
        } else if (static_cast<unsigned char>(letter) >= ' ' && line.size() < maxBytes_) {
            line += letter;
        }
    }
}

void ScreenKeyboard::addKeys(Form& form, Rect& area) {
    Rect rows = cutBottom(area, 5 * (kKeyHeight + kKeyGap) - kKeyGap, 20);
    Rect row;
    const auto keys = [&](size_t first, size_t count) {
        const Rect left = columnOf(row, first, kColumns, kKeyGap);
        return Rect{left.corner, columnOf(row, first + count - 1, kColumns, kKeyGap).end() - left.corner};
    };
    for (const auto& letters : kLetterRows) {
        row = cutTop(rows, kKeyHeight, kKeyGap);
        for (size_t column = 0; column < letters[0].size(); ++column) {
            const std::string_view letter = letters[shifted_ ? 1 : 0].substr(column, 1);
            const Action press = [this, letter] {
                type(letter);
                shifted_ = false;
            };
            addKey(form, {fl::format("key:{}", letters[0][column]), keys(column, 1), press}, letter);
        }
    }
    addKey(form, {"backspace", keys(9, 3), [this] { type("\b"); }}, "Backspace");
    row = rows;
    addKey(form, {"shift", keys(0, 2), [this] { shifted_ = !shifted_; }}, "Shift", shifted_);
    addKey(form, {"space", keys(2, 7), [this] { type(" "); }}, "Space");
    addKey(form, {"enter", keys(9, 3), enter_}, "Enter", true);
}

void ScreenKeyboard::addLine(Form& form, Control control, std::string_view hint) const {
    const Rect area = inset(control.rect, kPadding);
    form.fill(control.rect, 14, kWell);
    form.add(std::move(control), 14);

    // Its end stays in view.
    const std::vector<Glyph> glyphs = glyphsOf(line, Style::Body);
    const auto first = std::ranges::find_if(
        glyphs, [&](const Glyph& glyph) { return glyphs.back().right - glyph.left < area.size.x - kGap; });
    const Rect typed =
        form.text(first == glyphs.end() ? "" : line.substr(first->firstByte), area, Style::Body);
    form.fill({{typed.end().x + 2, area.centre().y - 17}, {3, 34}}, 1, kAmber);
    if (line.empty()) form.text(hint, inset(area, kGap), Style::Body, kGrey);
}

void ScreenKeyboard::addKey(Form& form, Control control, std::string_view words, bool lit) {
    form.fill(control.rect, 14, lit ? kAmber : kVeil);
    form.text(words, control.rect, words.size() > 1 ? Style::Small : Style::Body, lit ? kInk : kWhite,
              Align::Centre);
    form.add(std::move(control), 14);
}

}  // namespace fl::menu
