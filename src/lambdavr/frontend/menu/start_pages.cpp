// The ways into a game: the home page, and a new game.
#include <array>

#include "core/base/text.h"
#include "goldsrc/files/file_system.h"
#include "lambdavr/frontend/menu/font.h"
#include "lambdavr/frontend/menu/icons.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/save_shelf.h"
#include "lambdavr/link/controls/control_help.h"

namespace fl::menu {
namespace {

constexpr float kCardHeight = 136;

// A row with a heading and a line under it. Returns the square at its left, for a drawing.
Rect addCard(Form& form, Control control, std::string_view heading, std::string_view detail) {
    Rect area = control.rect;
    form.plate(area);
    form.add(std::move(control));
    const Rect square = cutLeft(area, area.size.y, 0);
    form.chevron(cutRight(area, 84).centre(), {1, 0}, kGrey);
    area = inset(area, 0, area.size.y / 2 - 41);
    form.text(heading, cutTop(area, 41, 0), Style::Strong);
    form.text(detail, area, Style::Small, kGrey);
    return square;
}

void startGame(Context& context, int skill, const std::string& map = "") {
    std::vector<std::string> words{"newgame", std::to_string(skill)};
    if (!map.empty()) words.push_back(map);
    context.leaveLevel("Start a new game?", "Start", [&context, words] { context.issueAndClose(words); });
}

class HomePage : public Page {
public:
    HomePage(Context& context, SaveShelf& shelf) : context_(context), shelf_(shelf) {}

    void enter() override { shelf_.rescan(); }
    void update() override { shelf_.update(context_.input.seconds); }

    void layOut(Form& form) override {
        const bool running = context_.input.levelRunning;
        form.title(context_.files.game().title);
        Rect area = kBody;
        if (running) {
            const Rect square =
                addCard(form, {"resume", cutTop(area, kCardHeight), [this] { context_.open = false; }},
                        "Resume", "The game is paused");
            addBadge(form, square);
        }
        if (!shelf_.saves().empty()) addNewestSave(form, cutTop(area, 2 * kCardHeight - 12));
        if (!running) {
            const Rect square =
                addCard(form, {"start", cutTop(area, kCardHeight), [this] { startGame(context_, 2); }},
                        "Start", "A new game at medium difficulty");
            addBadge(form, square);
        }

        Rect footer = cutBottom(area, kButtonHeight);
        const Action quit = [this] {
            context_.leaveLevel("Quit?", "Quit", [this] { context_.issue({"quit"}); });
        };
        form.button({"quit", cutRight(footer, 240), quit}, "Quit");
        addHints(form, footer);
    }

private:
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

    static void addBadge(Form& form, const Rect& square) {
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
};

class NewGamePage : public Page {
public:
    explicit NewGamePage(Context& context) : context_(context) {}

    void enter() override {
        const goldsrc::GameInfo& game = context_.files.game();
        hasTraining_ = !equalsIgnoringCase(game.trainingMap, game.startMap) &&
                       context_.files.exists(fl::format("maps/{}.bsp", game.trainingMap));
    }

    void layOut(Form& form) override {
        constexpr std::array<std::array<const char*, 2>, 3> kSkills{
            {{"Easy", "Enemies are weak and easy to kill"},
             {"Medium", "Enemies hit harder and last longer"},
             {"Hard", "Enemies are at their strongest"}}};
        form.title("New game");
        form.firstFocus = "medium";
        Rect area = kBody;
        for (int skill = 1; const auto& [words, detail] : kSkills) {
            const Action start = [this, skill] { startGame(context_, skill); };
            addBars(form, addCard(form, {toLower(words), cutTop(area, kCardHeight), start}, words, detail),
                    skill);
            ++skill;
        }
        if (!hasTraining_) return;
        cutTop(area, kPadding, 0);
        const Action train = [this] { startGame(context_, 1, context_.files.game().trainingMap); };
        const Rect square = addCard(form, {"training", cutTop(area, kCardHeight), train}, "Training",
                                    "Learn to move and fight before you begin");
        drawIcon(form, Icon::Pad, square.centre(), kAmber);
    }

private:
    static void addBars(Form& form, const Rect& square, int lit) {
        for (int bar = 0; bar < 3; ++bar) {
            const Vec2 size(12, 20 + 14 * bar);
            form.fill({square.centre() + Vec2(18 * bar - 24, 24 - size.y), size}, 4,
                      bar < lit ? kAmber : Colour(1, 1, 1, 0.2f));
        }
    }

    Context& context_;
    bool hasTraining_ = false;
};

}  // namespace

std::unique_ptr<Page> makeHomePage(Context& context, SaveShelf& saves) {
    return std::make_unique<HomePage>(context, saves);
}

std::unique_ptr<Page> makeNewGamePage(Context& context) {
    return std::make_unique<NewGamePage>(context);
}

}  // namespace fl::menu
