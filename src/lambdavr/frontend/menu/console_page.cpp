// The console: the log, a line to type, and a keyboard.
#include <algorithm>

#include "core/base/log.h"
#include "core/console/console.h"
#include "lambdavr/frontend/menu/font.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/screen_keyboard.h"

namespace fl::menu {
namespace {

constexpr size_t kMaxLineBytes = 256;
constexpr size_t kMaxHistory = 64;

class ConsolePage : public Page {
public:
    explicit ConsolePage(Context& context) : context_(context) {}

    void enter() override { linesBack_ = 0; }

    void update() override {
        keyboard_.type(context_.input.typed);
        if (context_.host.log) log_ = context_.host.log();
    }

    void layOut(Form& form) override {
        form.panel.takesText = true;
        form.firstFocus = "line";
        Rect area{kHeader.corner, kBody.end() - kHeader.corner};
        keyboard_.addKeys(form, area);
        addLine(form, cutBottom(area, kKeyHeight));
        addLog(form, area);
    }

private:
    void run() {
        const std::string line = std::exchange(keyboard_.line, {});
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
        keyboard_.line = recalled_ < history_.size() ? history_[recalled_] : "";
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
            ScreenKeyboard::addKey(
                form, {direction < 0 ? "earlier" : "later", rect, [this, direction] { recall(direction); }},
                "");
            form.chevron(rect.centre(), Vec2(0, direction), kWhite);
        }
        Control line{"line", area, [this] { run(); }};
        if (context_.input.controller == input::Controller::Keyboard)
            line.stepDown = [this](int by) { recall(by); };
        keyboard_.addLine(form, std::move(line), "Type a command");
    }

    Context& context_;
    std::vector<std::string> log_;
    int linesBack_ = 0;
    ScreenKeyboard keyboard_{kMaxLineBytes, [this] { run(); }};
    std::vector<std::string> history_;
    size_t recalled_ = 0;
};

}  // namespace

std::unique_ptr<Page> makeConsolePage(Context& context) {
    return std::make_unique<ConsolePage>(context);
}

}  // namespace fl::menu
