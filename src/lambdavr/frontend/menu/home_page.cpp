// The first page: the ways on, and out.
#include "core/base/text.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/menu/font.h"
#include "lambdavr/frontend/menu/icons.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/save_shelf.h"
#include "lambdavr/frontend/packages/games.h"
#include "lambdavr/link/controls/control_help.h"

namespace fl::menu {
namespace {

class HomePage : public Page {
public:
    HomePage(Context& context, SaveShelf& shelf) : context_(context), shelf_(shelf) {}

    void enter() override {
        shelf_.rescan();
        hasHalfLife_ = packages::holdsHalfLife(context_.host.data);
    }

    void update() override { shelf_.update(context_.input.seconds); }

    void layOut(Form& form) override {
        const bool running = context_.input.levelRunning;
        form.title(context_.files.game().title);
        Rect area = kBody;
        if (running) {
            const Rect square = addCard(
                form, {"resume", cutTop(area, kCardHeight), [this] { context_.open = false; }}, "Resume",
                context_.input.together.pauses() ? "The game is paused" : "The game does not wait for you");
            addPlayButton(form, square);
        }
        if (!shelf_.saves().empty() && context_.input.together.allowsSaves())
            addNewestSave(form, cutTop(area, 2 * kCardHeight - 12));
        if (!running && !context_.isGuest()) {
            const Rect square = addCard(
                form,
                {"start", cutTop(area, kCardHeight), [this] { context_.issueAndClose({"newgame", "2"}); }},
                "Start", "A new game at medium difficulty");
            addPlayButton(form, square);
        }

        Rect footer = cutBottom(area, kButtonHeight);
        const Action quit = [this] {
            context_.leaveLevel("Quit?", "Quit", [this] { context_.issue({"quit"}); });
        };
        form.button({"quit", cutRight(footer, 240), quit}, "Quit");
        addHints(form, footer);
        if (!hasHalfLife_) addHowToGetHalfLife(form, area);
    }

private:
    static void addHowToGetHalfLife(Form& form, Rect area) {
        area = inset(area, kPadding, kPadding);
        form.text("To play Half-Life and its mods", cutTop(area, lineHeightOf(Style::Strong)), Style::Strong);
        form.paragraph(
            "Install Half-Life from your Steam library, and start lambdavr again. It needs nothing else.",
            area, Style::Small, kGrey);
    }

    void addHints(Form& form, Rect area) const {
        for (const controls::HelpRow& row : controls::controlHelp(context_.layout())) {
            const auto is = [&](controls::Action action) { return row.action == labelOf(action); };
            if (row.context != controls::Context::Menu || row.alias) continue;
            if (!is(controls::Action::MenuClick) && !is(controls::Action::MenuConfirm) &&
                !is(controls::Action::MenuBack))
                continue;
            const std::string input = capitalised(row.input);
            const Rect key = inset(cutLeft(area, widthOf(input, Style::Small) + kPadding), 0, 16);
            form.fill(key, 12, kWell);
            form.text(input, key, Style::Small, kWhite, Align::Centre);
            cutLeft(area, form.text(capitalised(std::string(row.action)), area, Style::Small, kGrey).size.x,
                    kPadding);
        }
    }

    static void addPlayButton(Form& form, const Rect& square) {
        form.fill(square.grownBy(-30), square.size.x, kAmber);
        drawIcon(form, Icon::Play, square.centre() + Vec2(1, 0), kInk);
    }

    void addNewestSave(Form& form, Rect card) {
        const SaveShelf::Save& save = shelf_.saves().front();
        form.plate(card);
        form.add({"continue", card, [this, name = save.name] { context_.issueAndClose({"load", name}); }});
        form.chevron(cutRight(card, 84, -22).centre(), {1, 0}, kGrey);
        shelf_.draw(form, save, card.grownBy(-22),
                    (context_.input.levelRunning ? "Go back to " : "Continue from ") + titleOf(save));
    }

    Context& context_;
    SaveShelf& shelf_;
    bool hasHalfLife_ = true;
};

}  // namespace

std::unique_ptr<Page> makeHomePage(Context& context, SaveShelf& saves) {
    return std::make_unique<HomePage>(context, saves);
}

}  // namespace fl::menu
