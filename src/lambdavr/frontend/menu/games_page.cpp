// The picker of games and mods.
#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "goldsrc/files/library_choice.h"
#include "goldsrc/files/text_file.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/scroller.h"

namespace fl::menu {
namespace {

constexpr size_t kRowsShown = 6;

struct Game {
    goldsrc::GameInfo info;
    Path data;
    std::optional<goldsrc::Verdict> verdict;  // Nothing until it is known.
};

// A game is a folder with a liblist.gam. Those such as valve_hd only add to another.
std::optional<Game> gameIn(const Path& folder, const Path& data) {
    const std::string name = toLower(folder.filename().native());
    if (name.ends_with("_hd") || name.ends_with("_addon")) return std::nullopt;
    for (const Path& file : entriesOf(folder)) {
        if (!equalsIgnoringCase(file.filename().native(), "liblist.gam")) continue;
        try {
            return Game{goldsrc::parseGameInfo(
                            name, goldsrc::decodeFile(readFile(file, goldsrc::kMaxTextBytes), file.native())),
                        data};
        } catch (const Error& error) {
            return Game{goldsrc::parseGameInfo(name, ""), data, goldsrc::Verdict{.obstacle = error.what()}};
        }
    }
    return std::nullopt;
}

std::vector<Game> findGames(const Host& host) {
    std::map<std::string, Game> byFolder;
    for (const Path* root : {&host.builtInData, &host.home, &host.data}) {
        for (const Path& folder : entriesOf(*root)) {
            if (const std::optional<Game> game =
                    gameIn(folder, root == &host.builtInData ? *root : host.data))
                byFolder.try_emplace(game->info.folder, *game);
        }
    }
    std::vector<Game> games;
    games.reserve(byFolder.size());
    for (auto& [folder, game] : byFolder) games.push_back(std::move(game));
    std::ranges::sort(games, {},
                      [](const Game& game) { return std::pair(toLower(game.info.title), game.info.folder); });
    return games;
}

// It indexes all of the game's files, as starting it would.
goldsrc::Verdict verdictOn(const Game& game, const Path& home) {
    try {
        return goldsrc::verdictOn(goldsrc::FileSystem(game.data, home, game.info.folder));
    } catch (const Error& error) {
        return {.obstacle = error.what()};
    }
}

std::string remarkIn(const goldsrc::Verdict& verdict) {
    if (!verdict.obstacle.empty()) return verdict.obstacle;
    std::string text;
    for (const std::string& shortfall : verdict.shortfalls)
        text += (text.empty() ? "" : " ") + capitalised(shortfall) + ".";
    return text;
}

class GamesPage : public Page {
public:
    explicit GamesPage(Context& context) : context_(context) {}

    void enter() override {
        games_ = findGames(context_.host);
        unchecked_.reset();
        scroller_.toStart();
    }

    // One a frame, of those in view.
    void update() override {
        if (const std::optional<size_t> index = std::exchange(unchecked_, std::nullopt))
            check(games_[*index]);
    }

    void layOut(Form& form) override {
        form.title("Games and mods");
        const auto nameOf = [&](size_t row) { return "game:" + games_[row].info.folder; };
        scroller_.layOutList(form, games_.size(), kRowsShown, nameOf, [&](size_t row, const Rect& rect) {
            if (!games_[row].verdict && !unchecked_) unchecked_ = row;
            form.plate(rect);
            form.add({nameOf(row), rect, [this, row] { pick(games_[row]); }});
            describe(form, games_[row], inset(rect, kPadding, 16));
        });
    }

private:
    bool isRunning(const Game& game) const { return game.info.folder == context_.files.game().folder; }

    void check(Game& game) const {
        if (!game.verdict) game.verdict = verdictOn(game, context_.host.home);
    }

    void describe(Form& form, const Game& game, Rect area) const {
        const bool blocked = game.verdict && !game.verdict->obstacle.empty();
        const std::string remark = game.verdict ? remarkIn(*game.verdict) : "";
        if (blocked || isRunning(game)) {
            const Rect badge = inset(cutRight(area, 168, kPadding), 0, area.size.y / 2 - 24);
            form.fill(badge, 24, blocked ? kWell : kAmber);
            form.text(blocked ? "Cannot run" : "Current", badge, Style::Small, blocked ? kCaution : kInk,
                      Align::Centre);
        }
        form.text(game.info.title, cutTop(area, area.size.y / 2, 0), Style::Strong, blocked ? kGrey : kWhite);
        // What follows the colon is left to the notice.
        form.text(!remark.empty() ? capitalised(std::string(splitOnce(remark, ':').first)) : game.info.folder,
                  area, Style::Small, kGrey);
    }

    void pick(Game& game) {
        check(game);
        const std::string remark = remarkIn(*game.verdict);
        if (!game.verdict->obstacle.empty())
            return context_.dialogs.push_back({game.info.title + " cannot run", remark});
        if (isRunning(game)) return;

        const std::string question = fl::format("Switch to {}?", game.info.title);
        const Action change = [this, folder = game.info.folder] { context_.issue({"game", folder}); };
        if (remark.empty()) return context_.leaveLevel(question, "Switch", change);
        const char* warning =
            context_.input.levelRunning ? " Progress that you have not saved will be lost." : "";
        context_.dialogs.push_back({question, remark + warning, "Switch", change});
    }

    Context& context_;
    std::vector<Game> games_;
    std::optional<size_t> unchecked_;
    Scroller scroller_;
};

}  // namespace

std::unique_ptr<Page> makeGamesPage(Context& context) {
    return std::make_unique<GamesPage>(context);
}

}  // namespace fl::menu
