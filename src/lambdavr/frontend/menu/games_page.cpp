// The picker of games and mods.
#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "goldsrc/files/text_file.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/scroller.h"

namespace fl::menu {
namespace {

constexpr size_t kRowsShown = 6;

struct Game {
    goldsrc::GameInfo info;
    Path data;
    std::optional<std::string> obstacle;  // Empty text if it can run, and nothing until that is known.
};

// A game is a folder with a liblist.gam. Those such as valve_hd only add to another.
std::optional<Game> gameIn(const Path& folder, const Path& data) {
    const std::string name = toLower(folder.filename().native());
    if (name.ends_with("_hd") || name.ends_with("_addon")) return std::nullopt;
    for (const Path& file : entriesOf(folder)) {
        if (!equalsIgnoringCase(file.filename().native(), "liblist.gam")) continue;
        try {
            return Game{goldsrc::parseGameInfo(name, asText(readFile(file, goldsrc::kMaxTextBytes))), data};
        } catch (const Error& error) {
            return Game{goldsrc::parseGameInfo(name, ""), data, error.what()};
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
std::string obstacleTo(const Game& game, const Path& home) {
    try {
        const goldsrc::FileSystem files(game.data, home, game.info.folder);
        files.serverLibrary();
        if (!files.exists(fl::format("maps/{}.bsp", files.game().startMap)))
            fail("its first map, maps/{}.bsp, is missing: install the game again", files.game().startMap);
        return "";
    } catch (const Error& error) {
        return error.what();
    }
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
            if (!games_[row].obstacle && !unchecked_) unchecked_ = row;
            form.plate(rect);
            form.add({nameOf(row), rect, [this, row] { pick(games_[row]); }});
            describe(form, games_[row], inset(rect, kPadding, 16));
        });
    }

private:
    bool isRunning(const Game& game) const { return game.info.folder == context_.files.game().folder; }

    void check(Game& game) const {
        if (!game.obstacle) game.obstacle = obstacleTo(game, context_.host.home);
    }

    void describe(Form& form, const Game& game, Rect area) const {
        const bool blocked = game.obstacle && !game.obstacle->empty();
        if (blocked || isRunning(game)) {
            const Rect badge = inset(cutRight(area, 168, kPadding), 0, area.size.y / 2 - 24);
            form.fill(badge, 24, blocked ? kWell : kAmber);
            form.text(blocked ? "Cannot run" : "Current", badge, Style::Small, blocked ? kCaution : kInk,
                      Align::Centre);
        }
        form.text(game.info.title, cutTop(area, area.size.y / 2, 0), Style::Strong, blocked ? kGrey : kWhite);
        // The cure, after the colon, is left to the notice.
        form.text(blocked ? capitalised(std::string(splitOnce(*game.obstacle, ':').first)) : game.info.folder,
                  area, Style::Small, kGrey);
    }

    void pick(Game& game) {
        check(game);
        if (!game.obstacle->empty()) {
            context_.dialogs.push_back({game.info.title + " cannot run", *game.obstacle});
        } else if (!isRunning(game)) {
            context_.leaveLevel(fl::format("Switch to {}?", game.info.title), "Switch",
                                [this, folder = game.info.folder] { context_.issue({"game", folder}); });
        }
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
