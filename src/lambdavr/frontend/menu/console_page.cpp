// The console: the log, a line to type, and a keyboard.
#include <algorithm>
#include <array>

#include "core/base/log.h"
#include "core/console/console.h"
#include "lambdavr/frontend/menu/font.h"
#include "lambdavr/frontend/menu/page.h"

namespace fl::menu {
namespace {

constexpr size_t kMaxLineBytes = 256;
constexpr size_t kMaxHistory = 64;
constexpr float kKeyHeight = 64;
constexpr float kKeyGap = 8;
constexpr size_t kColumns = 12;

// Plain and shifted. What commands need most, _ - + . " and ;, needs no shift.
constexpr std::array<std::array<std::string_view, 2>, 4> kLetterRows{{{"1234567890-+", "!@#$%^&*()~="},
                                                                      {"qwertyuiop_/", "QWERTYUIOP|\\"},
                                                                      {"asdfghjkl;\"'", "ASDFGHJKL:[]"},
                                                                      {"zxcvbnm,.", "ZXCVBNM<>"}}};

class ConsolePage : public Page {
public:
    explicit ConsolePage(Context& context) : context_(context) {}

    void enter() override { linesBack_ = 0; }

    void update() override {
        for (const char letter : context_.input.typed) type(letter);
        if (context_.host.log) log_ = context_.host.log();
    }

    void layOut(Form& form) override {
        form.panel.takesText = true;
        form.firstFocus = "line";
        Rect area{kHeader.corner, kBody.end() - kHeader.corner};
        addKeyboard(form, cutBottom(area, 5 * (kKeyHeight + kKeyGap) - kKeyGap, 20));
        addLine(form, cutBottom(area, kKeyHeight));
        addLog(form, area);
    }

private:
    void type(char letter) {
        if (letter == '\n') {
            run();
        } else if (letter == '\b') {
            line_.resize(backspaced(line_).size());
        } else if (static_cast<unsigned char>(letter) >= ' ' && line_.size() < kMaxLineBytes) {
            line_ += letter;
        }
    }

    void run() {
        const std::string line = std::exchange(line_, {});
        if (trim(line).empty()) return;
        logInfo("> {}", line);
        context_.console.queueFromPlayer(line);
        std::erase(history_, line);
        if (history_.size() == kMaxHistory) history_.erase(history_.begin());
        history_.push_back(line);
        recalled_ = history_.size();
        linesBack_ = 0;
    }

    void recall(int direction) {
        if (direction < 0 ? recalled_ == 0 : recalled_ == history_.size()) return;
        recalled_ += direction;
        line_ = recalled_ < history_.size() ? history_[recalled_] : "";
    }

    // Only as much of it is wrapped as reaches into view.
    void addLog(Form& form, const Rect& well) {
        form.fill(well, kRadius, kWell);
        Rect area = inset(well, kPadding, kGap);
        const float height = lineHeightOf(Style::Small);
        const auto shown = static_cast<int>(area.size.y / height);
        std::vector<std::pair<std::string, Colour>> lines;  // Newest first.
        for (auto entry = log_.rbegin(); entry != log_.rend() && std::ssize(lines) < linesBack_ + shown;
             ++entry) {
            const bool problem = entry->starts_with("warning: ") || entry->starts_with("error: ");
            const Colour& colour = problem ? kCaution : entry->starts_with("> ") ? kWhite : kGrey;
            for (std::vector<std::string> parts = wrapped(*entry, Style::Small, area.size.x); !parts.empty();
                 parts.pop_back())
                lines.emplace_back(std::move(parts.back()), colour);
        }
        const auto count = static_cast<int>(lines.size());
        linesBack_ = std::max(std::min(linesBack_, count - shown), 0);
        for (int index = linesBack_; index < std::min(linesBack_ + shown, count); ++index)
            form.text(lines[index].first, cutBottom(area, height, 0), Style::Small, lines[index].second);
        form.scroll = [this](int rows) { linesBack_ = std::max(linesBack_ - rows, 0); };
    }

    void addLine(Form& form, Rect area) {
        for (const int direction : {1, -1}) {
            const Rect rect = cutRight(area, 79, kKeyGap);
            addKey(form,
                   {direction < 0 ? "earlier" : "later", rect, [this, direction] { recall(direction); }}, "");
            form.chevron(rect.centre(), Vec2(0, direction), kWhite);
        }
        form.fill(area, 14, kWell);
        Control line{"line", area, [this] { run(); }};
        if (context_.input.controller == input::Controller::Keyboard)
            line.stepDown = [this](int by) { recall(by); };
        form.add(std::move(line), 14);

        // Its end stays in view.
        area = inset(area, kPadding);
        const std::vector<Glyph> glyphs = glyphsOf(line_, Style::Body);
        const auto first = std::ranges::find_if(glyphs, [&](const Glyph& glyph) {
            return glyphs.back().right - glyph.left < area.size.x - kGap;
        });
        const Rect typed =
            form.text(first == glyphs.end() ? "" : line_.substr(first->firstByte), area, Style::Body);
        form.fill({{typed.end().x + 2, area.centre().y - 17}, {3, 34}}, 1, kAmber);
        if (line_.empty()) form.text("Type a command", inset(area, kGap), Style::Body, kGrey);
    }

    static void addKey(Form& form, Control control, std::string_view words, bool lit = false) {
        form.fill(control.rect, 14, lit ? kAmber : kVeil);
        form.text(words, control.rect, words.size() > 1 ? Style::Small : Style::Body, lit ? kInk : kWhite,
                  Align::Centre);
        form.add(std::move(control), 14);
    }

    void addKeyboard(Form& form, Rect area) {
        Rect row;
        const auto keys = [&](size_t first, size_t count) {
            const Rect left = columnOf(row, first, kColumns, kKeyGap);
            return Rect{left.corner, columnOf(row, first + count - 1, kColumns, kKeyGap).end() - left.corner};
        };
        for (const auto& letters : kLetterRows) {
            row = cutTop(area, kKeyHeight, kKeyGap);
            for (size_t column = 0; column < letters[0].size(); ++column) {
                const std::string_view letter = letters[shifted_ ? 1 : 0].substr(column, 1);
                const Action press = [this, letter] {
                    type(letter.front());
                    shifted_ = false;
                };
                addKey(form, {fl::format("key:{}", letters[0][column]), keys(column, 1), press}, letter);
            }
        }
        addKey(form, {"backspace", keys(9, 3), [this] { type('\b'); }}, "Backspace");
        row = area;
        addKey(form, {"shift", keys(0, 2), [this] { shifted_ = !shifted_; }}, "Shift", shifted_);
        addKey(form, {"space", keys(2, 7), [this] { type(' '); }}, "Space");
        addKey(form, {"enter", keys(9, 3), [this] { run(); }}, "Enter", true);
    }

    Context& context_;
    std::vector<std::string> log_;
    int linesBack_ = 0;
    std::string line_;
    std::vector<std::string> history_;
    size_t recalled_ = 0;
    bool shifted_ = false;
};

}  // namespace

std::unique_ptr<Page> makeConsolePage(Context& context) {
    return std::make_unique<ConsolePage>(context);
}

}  // namespace fl::menu
