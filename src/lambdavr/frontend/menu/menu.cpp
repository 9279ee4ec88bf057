#include "lambdavr/frontend/menu/menu.h"

#include <algorithm>

#include "core/base/error.h"
#include "lambdavr/frontend/menu/focus.h"
#include "lambdavr/frontend/menu/font.h"
#include "lambdavr/frontend/menu/icons.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/save_shelf.h"
#include "lambdavr/frontend/menu/scroller.h"

namespace fl::menu {
namespace {

constexpr Rect kSidebar{{32, 132}, {296, 728}};

// A level that fails again and again must not bury the menu.
constexpr size_t kMaxDialogs = 4;

struct Entry {
    std::string_view name;
    std::string_view words;
    Icon icon;
    std::unique_ptr<Page> page;

    std::string tab() const { return fl::format("tab:{}", name); }
};

// Above the middle of the view, where it hides no target.
Panel bannerFor(const Together::Request& request) {
    constexpr Rect kBanner{{380, 8}, {680, 112}};
    Form form;
    form.panel.isBanner = true;
    Rect area = kBanner;
    form.fill(area, 30, {Vec3(kInk), 0.9f});
    drawIcon(form, Icon::People, cutLeft(area, 104, 0).centre(), kAmber);
    cutRight(area, kPadding, 0);
    addHeading(form, area, request.name + " asks to join", "Open the menu to answer");
    return form.panel;
}

}  // namespace

// The sidebar, the page that it has chosen, and the dialogs that stand in for that page.
class Menu::Screens {
public:
    Screens(console::Console& console, const goldsrc::FileSystem& files, Host host)
        : context{console, files, std::move(host)},
          saves_(context.host.saves),
          entries_{{{"home", "Home", Icon::Home, makeHomePage(context, saves_)},
                    {"new", "New game", Icon::Play, makeNewGamePage(context)},
                    {"load", "Load", Icon::Load, makeLoadPage(context, saves_)},
                    {"save", "Save", Icon::Save, makeSavePage(context, saves_)},
                    {"together", "Play together", Icon::People, makeTogetherPage(context)},
                    {"games", "Games", Icon::Games, makeGamesPage(context)},
                    {"settings", "Settings", Icon::Sliders, makeSettingsPage(context)},
                    {"controls", "Controls", Icon::Pad, makeControlsPage(context)},
                    {"console", "Console", Icon::Prompt, makeConsolePage(context)}}} {}

    void open(std::string_view page) {
        const auto found = std::ranges::find(entries_, page, &Entry::name);
        if (found == entries_.end()) fail("the menu has no page \"{}\"", page);
        context.open = true;
        dropDialogs();
        form_ = {};
        enter(found - entries_.begin());
        focus_.moveTo("");
    }

    void notice(Dialog dialog) {
        if (!context.open) open("home");
        if (context.dialogs.size() < kMaxDialogs) context.dialogs.push_back(std::move(dialog));
        form_ = {};
    }

    std::shared_ptr<const Panel> update(const Input& input) {
        context.input = input;
        if (!context.open && input.keys.toggle) open(banner ? "together" : "home");
        if (context.open && !form_.controls.empty()) {
            obey(input);
        } else {
            focus_.idle(input);
        }
        followRequests();
        if (!context.open) return panel_ = nullptr;

        if (context.dialogs.empty()) entry().page->update();
        followDialogs();
        const std::string viewBefore = form_.panel.page;
        layOut();
        if (form_.panel.page != viewBefore && form_.find(focus_.name()) == nullptr) focus_.moveTo("");
        if (focus_.settle(form_, entry().tab())) layOut();
        if (!panel_ || *panel_ != form_.panel) panel_ = std::make_shared<const Panel>(form_.panel);
        return panel_;
    }

    Context context;
    std::shared_ptr<const Panel> banner;

private:
    const Entry& entry() const { return entries_[current_]; }

    void enter(size_t index) {
        current_ = index;
        entry().page->enter();
    }

    void dropDialogs() {
        context.dialogs.clear();
        dialogsShown_ = 0;
    }

    void choose(size_t index) {
        dropDialogs();
        if (index != current_) enter(index);
    }

    void obey(const Input& input) {
        const controls::MenuKeys& keys = input.keys;
        if (keys.back || keys.toggle) return goBack();
        if (keys.nextTab != keys.previousTab) return turnTab(keys.nextTab ? 1 : -1);
        try {
            focus_.apply(form_, input, entry().tab());
        } catch (const Error& error) {
            context.showFailure(error.what());
        }
    }

    void goBack() {
        const Control* control = form_.find(focus_.name());
        const bool atTop = current_ == 0 || (control != nullptr && control->inSidebar);
        if (!context.dialogs.empty()) {
            context.dialogs.pop_front();
        } else if (atTop && context.input.levelRunning) {
            context.open = false;
        } else if (atTop || !entry().page->goBack()) {
            focus_.moveTo(entry().tab());
        }
    }

    void turnTab(int direction) {
        if (!context.dialogs.empty() || !entry().page->turnTab(direction))
            choose((current_ + entries_.size() + direction) % entries_.size());
        focus_.moveTo("");
    }

    // A dialog takes the focus, and the last one gives it back.
    void followDialogs() {
        const size_t before = std::exchange(dialogsShown_, context.dialogs.size());
        if (dialogsShown_ == before) return;
        if (before == 0) focusBeforeDialogs_ = focus_.name();
        focus_.moveTo(dialogsShown_ == 0 ? focusBeforeDialogs_ : "");
        dialogText_.toStart();
    }

    void followRequests() {
        const std::vector<Together::Request>& requests = context.input.together.requests;
        if (context.open || requests.empty()) return banner.reset();
        const Panel wanted = bannerFor(requests.front());
        if (!banner || *banner != wanted) banner = std::make_shared<const Panel>(wanted);
    }

    void layOut() {
        context.looksForGames = false;
        form_ = Form(focus_.name(), focus_.hover());
        form_.panel.cursor = focus_.cursor();
        form_.panel.page = entry().name;
        form_.panel.clipboard = context.clipboard;
        layOutSidebar();
        if (context.dialogs.empty()) {
            entry().page->layOut(form_);
        } else {
            layOutDialog(context.dialogs.front());
        }
    }

    void layOutSidebar() {
        Rect brand{{kSidebar.corner.x + 18, kHeader.corner.y}, {kSidebar.size.x - 18, kHeader.size.y}};
        const Rect badge = inset(cutLeft(brand, 48, 14), 0, 14);
        form_.fill(badge, 14, kWhite);
        form_.text("λ", badge, Style::Strong, kInk, Align::Centre);
        form_.text("lambdavr", brand, Style::Strong);

        Rect area = kSidebar;
        for (size_t index = 0; index < entries_.size(); ++index) {
            const Entry& each = entries_[index];
            const bool chosen = index == current_;
            Rect row = cutTop(area, 70.2f);
            if (chosen) form_.plate(row);
            const Action show = [this, index] { choose(index); };
            form_.add({.name = each.tab(), .rect = row, .press = show, .arrive = show, .inSidebar = true});
            const bool calls = each.name == "together" && !context.input.together.requests.empty();
            if (calls) form_.fill(row, kRadius, kCaution, 2);
            drawIcon(form_, each.icon, cutLeft(row, 84, -4).centre(), chosen || calls ? kAmber : kGrey);
            form_.text(each.words, row, chosen ? Style::Strong : Style::Body, chosen ? kWhite : kGrey);
        }
    }

    void layOutDialog(const Dialog& dialog) {
        constexpr size_t kLines = 11;
        constexpr float kMargin = 44;
        constexpr float kButtonWidth = 240;
        form_.panel.page = dialog.agree ? "question" : "notice";

        const std::vector<std::string> lines =
            wrapped(capitalised(dialog.text), Style::Body, kBody.size.x - 2 * kMargin);
        const auto [first, end] = dialogText_.layOut(form_, lines.size(), kLines);
        const float lineHeight = lineHeightOf(Style::Body);
        const float height = 2 * kMargin + 112 + lineHeight * static_cast<float>(end - first) + kButtonHeight;
        const Rect card = inset(kBody, 0, (kBody.size.y - height) / 2);
        form_.plate(card, 36);

        Rect area = card.grownBy(-kMargin);
        form_.text(dialog.title, cutTop(area, 60, 20), Style::Title);
        for (size_t line = first; line < end; ++line)
            form_.text(lines[line], cutTop(area, lineHeight, 0), Style::Body, kGrey);

        Rect buttons = cutBottom(area, kButtonHeight);
        const Action dismiss = [this] { context.dialogs.pop_front(); };
        if (!dialog.agree) return form_.button({"ok", cutRight(buttons, kButtonWidth), dismiss}, "OK");
        const Action agree = [dismiss, action = dialog.agree] {
            dismiss();
            action();
        };
        form_.button({"agree", cutRight(buttons, kButtonWidth, 20), agree}, dialog.verb);
        form_.button({"cancel", cutRight(buttons, kButtonWidth), dismiss}, "Cancel");
        form_.firstFocus = dialog.advised ? "agree" : "cancel";
    }

    SaveShelf saves_;
    std::array<Entry, 9> entries_;
    size_t current_ = 0;
    Focus focus_;
    size_t dialogsShown_ = 0;
    std::string focusBeforeDialogs_;
    Scroller dialogText_;
    Form form_;  // As the player last saw it. Empty if they have not seen it yet.
    std::shared_ptr<const Panel> panel_;
};

Menu::Menu(console::Console& console, const goldsrc::FileSystem& files, Host host)
    : screens_(std::make_unique<Screens>(console, files, std::move(host))) {}

Menu::~Menu() = default;

void Menu::open(std::string_view page) {
    screens_->open(page);
}

void Menu::close() {
    screens_->context.open = false;
}

bool Menu::isOpen() const {
    return screens_->context.open;
}

void Menu::notice(std::string title, std::string text) {
    screens_->notice({std::move(title), std::move(text)});
}

void Menu::ask(std::string title, std::string text, std::string verb, std::function<void()> agree,
               bool advised) {
    screens_->open("home");  // No notice may keep it from being shown.
    screens_->notice({std::move(title), std::move(text), std::move(verb), std::move(agree), advised});
}

std::shared_ptr<const Panel> Menu::update(const Input& input) {
    return screens_->update(input);
}

std::shared_ptr<const Panel> Menu::banner() const {
    return screens_->banner;
}

bool Menu::looksForGames() const {
    return isOpen() && screens_->context.looksForGames;
}

}  // namespace fl::menu
