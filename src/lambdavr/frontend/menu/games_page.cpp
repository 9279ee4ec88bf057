// The games, what has been added to them, and the downloads that can be.
#include <algorithm>
#include <map>

#include "core/base/error.h"
#include "core/base/parse.h"
#include "goldsrc/files/library_choice.h"
#include "lambdavr/frontend/menu/package_job.h"
#include "lambdavr/frontend/menu/page.h"
#include "lambdavr/frontend/menu/rows.h"
#include "lambdavr/frontend/menu/scroller.h"
#include "lambdavr/frontend/packages/downloads.h"
#include "lambdavr/frontend/packages/games.h"
#include "lambdavr/frontend/packages/map_search.h"

namespace fl::menu {
namespace {

using packages::Package;

constexpr std::array<std::string_view, 2> kTabs{"Installed", "Downloads"};
constexpr double kScanSeconds = 1;  // For a download that ends while the page is shown.
constexpr std::string_view kProgressIsLost = " Progress that you have not saved will be lost.";

struct Game {
    goldsrc::GameInfo info;
    Path data;
    bool isInHome = false;
    std::optional<goldsrc::Verdict> verdict;  // Nothing until it is known.
};

std::vector<Game> findGames(const Host& host) {
    std::map<std::string, Game> byFolder;
    for (const Path* root : {&host.builtInData, &host.home, &host.data}) {
        for (const packages::FoundGame& game : packages::gamesIn(*root))
            byFolder.try_emplace(game.info.folder, game.info, root == &host.builtInData ? *root : host.data,
                                 root == &host.home);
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
    if (game.data.empty())
        return {.obstacle = "it needs Half-Life: install that in Steam, and start lambdavr again"};
    try {
        return goldsrc::verdictOn(
            goldsrc::FileSystem(packages::sourcesOf(game.data, home, game.info.folder)));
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

    void enter() override { show(0); }

    bool turnTab(int direction) override {
        if (job_ || tab_ + direction >= kTabs.size()) return false;
        show(tab_ + direction);
        return true;
    }

    void update() override {
        // One a frame, of those in view.
        if (const std::optional<size_t> index = std::exchange(unchecked_, std::nullopt))
            check(games_[*index]);
        unscannedSeconds_ += context_.input.seconds;
        if (tab_ == 1 && unscannedSeconds_ > kScanSeconds) scanDownloads();
        if (const auto outcome = job_ ? job_->takeOutcome() : std::nullopt) finish(*outcome);
    }

    void layOut(Form& form) override {
        if (job_) return addProgress(form);
        addTabs(form, kTabs, tab_, [this](size_t tab) { show(tab); });
        tab_ == 0 ? addInstalled(form) : addDownloads(form);
    }

private:
    void show(size_t tab) {
        tab_ = tab;
        games_ = findGames(context_.host);
        additions_ = packages::installedPackages(context_.host.home);
        std::erase_if(additions_, [&](const Package& package) {
            return package.kind == Package::Kind::Game && findGame(package.game) != nullptr;
        });
        scanDownloads();
        unchecked_.reset();
        scroller_.toStart();
    }

    void scanDownloads() {
        downloads_ = packages::archivesIn(context_.host.downloads);
        unscannedSeconds_ = 0;
    }

    const Game* findGame(const std::string& folder) const {
        const auto found =
            std::ranges::find(games_, folder, [](const Game& game) { return game.info.folder; });
        return found != games_.end() ? &*found : nullptr;
    }

    std::string titleOf(const std::string& folder) const {
        const Game* game = findGame(folder);
        return game != nullptr ? game->info.title : folder == goldsrc::kHalfLife ? "Half-Life" : folder;
    }

    bool isRunning(const Game& game) const { return game.info.folder == context_.files.game().folder; }

    void check(Game& game) const {
        if (!game.verdict) game.verdict = verdictOn(game, context_.host.home);
    }

    void addInstalled(Form& form) {
        const size_t games = games_.size();
        const auto nameOf = [&](size_t row) {
            return row < games ? "game:" + games_[row].info.folder : "added:" + additions_[row - games].name;
        };
        scroller_.layOutList(form, games + additions_.size(), kListRows, nameOf,
                             [&](size_t row, const Rect& rect) {
                                 if (form.firstFocus.empty()) form.firstFocus = nameOf(row);
                                 if (row >= games)
                                     return addAddition(form, additions_[row - games], {nameOf(row), rect});
                                 if (!games_[row].verdict && !unchecked_) unchecked_ = row;
                                 addGame(form, games_[row], {nameOf(row), rect});
                             });
    }

    void addGame(Form& form, Game& game, Control control) {
        if (game.isInHome) addRemoval(form, control.rect, game.info.folder, game.info.title, isRunning(game));
        control.press = [this, &game] { pick(game); };
        Rect area = addRow(form, std::move(control));

        const bool blocked = game.verdict && !game.verdict->obstacle.empty();
        if (blocked || isRunning(game))
            addBadge(form, area, blocked ? "Cannot run" : "Current", blocked ? kWell : kAmber,
                     blocked ? kCaution : kInk);
        // What follows the colon is left to the notice.
        const std::string remark = game.verdict ? remarkIn(*game.verdict) : "";
        addHeading(
            form, area, game.info.title,
            !remark.empty() ? capitalised(std::string(splitOnce(remark, ':').first)) : game.info.folder,
            blocked ? kGrey : kWhite);
    }

    void addAddition(Form& form, const Package& package, Control control) {
        const auto& mounted = context_.files.sources().pack;
        addRemoval(form, control.rect, package.name, package.title,
                   mounted && mounted->folder == package.folder);
        control.press = [this, &package] { pick(package); };
        addHeading(form, addRow(form, std::move(control)), package.title,
                   fl::format("{} for {}  ·  {}", capitalised(std::string(nameOf(package.kind))),
                              titleOf(package.game), packages::sizeInWords(package.bytes)));
    }

    void addRemoval(Form& form, Rect& row, const std::string& name, const std::string& title, bool isPlayed) {
        const PackageJob::Work work = [name, home = context_.host.home](const auto& agrees, const auto&) {
            return packages::remove(home, name, agrees);
        };
        addBin(form, row, "remove:" + name, [=, this] {
            context_.dialogs.push_back(
                {fl::format("Remove {}?", title),
                 fl::format("Your saves are kept.{}",
                            isPlayed && context_.input.levelRunning ? kProgressIsLost : ""),
                 "Remove", [=, this] { begin({"Removing", title, work}, false); }});
        });
    }

    void addDownloads(Form& form) {
        form.panel.page += "/downloads";
        if (downloads_.empty()) {
            Rect area = inset(kBody, kPadding, kPadding);
            return form.paragraph(fl::format("Download a mod or a map pack with the browser, as a ZIP, 7z or "
                                             "RAR file. All those in {} "
                                             "are offered here.",
                                             context_.host.downloads.string()),
                                  area, Style::Body, kGrey);
        }
        const auto nameOf = [&](size_t row) { return "install:" + downloads_[row].filename().string(); };
        scroller_.layOutList(form, downloads_.size(), kListRows, nameOf, [&](size_t row, const Rect& rect) {
            if (form.firstFocus.empty()) form.firstFocus = nameOf(row);
            Rect area = addRow(form, {nameOf(row), rect, [this, file = downloads_[row]] { install(file); }});
            addBadge(form, area, "Install", kWell, kWhite);
            addHeading(form, area, downloads_[row].filename().string(), "");
        });
    }

    void addProgress(Form& form) {
        form.panel.page += "/working";
        form.title(task_.doing);
        Rect area = inset(kBody, 0, 200);
        form.plate(area, 36);
        area = area.grownBy(-44);
        form.text(task_.subject, cutTop(area, 60, kPadding), Style::Strong);
        const Rect track = cutTop(area, 16);
        form.fill(track, 8, kWell);
        form.fill({track.corner,
                   {std::max(std::round(track.size.x * job_->progress()), track.size.y), track.size.y}},
                  8, kAmber);
        Rect buttons = cutBottom(area, kButtonHeight);
        form.button({"stop", cutRight(buttons, 240), [this] { job_->cancel(); }}, "Cancel");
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
        context_.dialogs.push_back(
            {question, fl::format("{}{}", remark, context_.input.levelRunning ? kProgressIsLost : ""),
             "Switch", change});
    }

    void pick(const Package& package) {
        if (std::ranges::count(packages::packsFor(context_.files), package.name, &Package::name) != 0) {
            context_.wantedPack = package.name;
            return context_.issue({"menu", "new"});
        }
        context_.dialogs.push_back(
            {package.title,
             package.kind == Package::Kind::Pack
                 ? fl::format("Switch to {}. Its maps are then under New game.", titleOf(package.game))
                 : fl::format("It applies whenever you play {}.", titleOf(package.game))});
    }

    void install(const Path& file) {
        const PackageJob::Work work = [file, host = context_.host](const auto& agrees, const auto& progress) {
            return packages::add(
                {.file = file, .data = host.data, .home = host.home, .agrees = agrees, .progress = progress});
        };
        begin({"Installing", file.filename(), work}, false);
    }

    struct Task {
        std::string doing;
        std::string subject;
        PackageJob::Work work;
    };

    void begin(Task task, bool consents) {
        task_ = std::move(task);
        job_.emplace(task_.work, consents);
    }

    void finish(const PackageJob::Outcome& outcome) {
        using enum PackageJob::Outcome::Kind;
        job_.reset();
        if (outcome.kind == Failed) context_.showFailure(outcome.text);
        if (outcome.kind == NeedsConsent)
            context_.dialogs.push_back(
                {"Go on?", outcome.text + '.', "Go on", [this] { begin(task_, true); }});
        if (outcome.kind != Done) return;
        context_.dialogs.push_back({"Done", outcome.text});
        context_.issue({"rescan"});
        show(0);
    }

    Context& context_;
    size_t tab_ = 0;
    std::vector<Game> games_;
    std::vector<Package> additions_;  // That are not among the games.
    std::vector<Path> downloads_;
    double unscannedSeconds_ = 0;
    std::optional<size_t> unchecked_;
    Scroller scroller_;
    Task task_;
    std::optional<PackageJob> job_;
};

}  // namespace

std::unique_ptr<Page> makeGamesPage(Context& context) {
    return std::make_unique<GamesPage>(context);
}

}  // namespace fl::menu
