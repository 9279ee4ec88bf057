// What the player asks for. The commands that touch saves, settings or the program end here; the rest go to
// the game, in order.
#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/multiplayer.h"
#include "lambdavr/frontend/packages/map_search.h"
#include "lambdavr/frontend/session.h"
#include "lambdavr/frontend/storage/screenshots.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::frontend {
namespace {

using console::Command;

constexpr size_t kMaxWaitingOrders = 20'000;  // As many as the console runs at once.

}  // namespace

void Session::addCommands() {
    console_.addCommand("map NAME", 1, [this](const Command& words) { begin(newGame(words[1])); });
    console_.addCommand("newgame SKILL [MAP]", 1,
                        [this](const Command& words) { begin(newGame(words[2], {words[1]})); });
    console_.addCommand("load NAME", 1, [this](const Command& words) { begin(load(words[1])); });
    console_.addCommand("loadquick",
                        [this](const Command&) { begin(load(saves::kQuickSave, Naming::InCampaign)); });
    console_.addCommand("save NAME", 1, [this](const Command& words) { save(words[1], words); });
    console_.addCommand("savequick",
                        [this](const Command& words) { save(saves::kQuickSave, words, Naming::InCampaign); });
    console_.addCommand("menu",
                        [this](const Command& words) { menu_.open(words[1].empty() ? "home" : words[1]); });
    for (const char* name : {"quit", "exit"})
        console_.addCommand(name, [this](const Command&) { content_.quit = true; });

    console_.addCommand("game NAME", 1, [this](const Command& words) {
        if (!words.fromPlayer) fail("only the player can start another game: choose it in the menu");
        // A slip in the name must not end the game that is running.
        Options options = options_.forGame(words[1]);
        nextGame_ = {mountPlayableGame(options), std::move(options)};
        if (multiplayer_.hosting() == nullptr) multiplayer_.leave();
    });
    console_.addCommand("screenshot", [this](const Command& words) {
        if (!words.fromPlayer) fail("only the player can take a screenshot");
        content_.screenshot = nextScreenshot(options_.home, files_.game().folder, content_.screenshot);
    });
    console_.addCommand("rescan", [this](const Command&) { rescan(); });
    console_.addCommand("vr_set_height", [this](const Command&) {
        const float metres = input_.head.position.y;
        if (console_.cvars().value("vr_seated") == 0)
            console_.cvars().set("vr_height", metres != 0 ? metres : 0.001f);
        forward(console::commandOf({"vr_recentre"}));
    });

    // The game has every command and variable, and its configs may use the player's aliases.
    for (const char* name : {"cmdlist", "cvarlist", "set"}) console_.removeCommand(name);
    console_.addCommand("set", [this](const Command& words) {
        if (words.size() != 3 || !console_.cvars().set(words[1], words[2])) forward(words);
    });
    console_.addCommand("alias", [this, define = console_.takeCommand("alias")](const Command& words) {
        if (words.size() > 1) define(words);
        if (game_) forward(words);
    });
    console_.setFallback([this](const Command& command) { forward(command); });
}

void Session::forward(const Command& command) {
    if (!game_) fail("{} needs a game that is running: load a save, or start a new game", command[0]);
    const link::Order order{Kind::Command, command.argumentText, command.words};
    send({.order = order, .onFailure = command.onFailure});

    const std::string name = toLower(command[0]);
    if (command.size() > 2 && (name == "set" || name == "alias")) {
        definitions_[(name == "alias" ? "alias " : "") + toLower(command[1])] = order;
    } else if (command.size() > 1 && std::ranges::count(gameVariables_, name) != 0) {
        definitions_[name] = order;
    }
}

// Settings such as +skill count only if they come before the map. Other commands need the map first.
void Session::setLeadingVariables() {
    std::vector<std::string>& words = options_.commands;
    const auto end = std::ranges::find_if(words, [&](std::string_view word) {
        return word.starts_with('+') && console_.cvars().find(word.substr(1)) == nullptr &&
               std::ranges::count(gameVariables_, toLower(word.substr(1))) == 0;
    });
    console_.queueProgramArguments({words.begin(), end});
    words.erase(words.begin(), end);
    console_.runQueued();
}

void Session::obeyOptions() {
    setLeadingVariables();
    if (isGuest()) {
        hasBegun_ = true;
        if (options_.join) multiplayer_.join(*options_.join, options_.home, playerName());
        return;
    }
    if (options_.serves && multiplayer_.hosting() == nullptr) listen(options_.deathmatch);

    std::span<const std::string> rest = options_.commands;
    std::string map = options_.map.empty() ? options_.diagnostics.map : options_.map;
    std::string save = options_.map.empty() ? options_.diagnostics.save : "";
    if (rest.size() >= 2 && equalsIgnoringCase(rest[0], "+map")) {
        map = rest[1];
        save.clear();
        rest = rest.subspan(2);
    } else if (rest.size() >= 2 && equalsIgnoringCase(rest[0], "+load")) {
        save = rest[1];
        rest = rest.subspan(2);
    }

    if (!save.empty()) requireSaves();
    if (save.empty() && map.empty() && !options_.diagnostics.autostart && options_.attended) {
        showScenery();
        menu_.open();
    } else {
        Errand first = save.empty() ? newGame(map) : load(save);
        first.onFailure = [](const std::string& cause) { throw Error(cause); };
        send(std::move(first));
    }
    if (options_.notice) menu_.notice(options_.notice->title, options_.notice->text);
    console_.queueProgramArguments(rest);
}

void Session::send(Errand errand) {
    if (waiting_.size() >= kMaxWaitingOrders) fail("the game is not taking commands");
    if (errand.begins()) {
        hasBegun_ = true;
        if (!errand.resumes) lastBeginning_ = errand;
        if (!game_) startGame();
    }
    errand.order.id = ++lastOrderId_;
    waiting_.push_back(std::move(errand));
}

void Session::begin(Errand errand) {
    if (errand.order.kind == Kind::Load) requireSaves();
    if (isGuest()) return leaveForOwnGame(errand.order);
    lastNotice_.clear();
    send(std::move(errand));
    menu_.close();
}

void Session::requireSaves() const {
    if (!allowsSaves())
        throw Error(isGuest() ? "only the host saves and loads" : "a deathmatch has no saves");
}

Session::Errand Session::newGame(std::string map, std::vector<std::string> skill) {
    if (map.empty()) map = ':' + files_.game().startMap;
    return {.order = {Kind::NewGame, std::move(map), std::move(skill)},
            .onFailure = noticeOf("The level cannot start")};
}

Session::Errand Session::load(std::string_view name, Naming naming) {
    return {.order = {Kind::Load},
            .saveName = std::string(name),
            .naming = naming,
            .onFailure = noticeOf("The game cannot be loaded")};
}

// A config's is left to the game, which has to ask.
void Session::save(std::string_view name, const Command& command, Naming naming) {
    requireSaves();
    if (!command.fromPlayer) return forward(command);
    lastNotice_.clear();
    const auto onFailure = noticeOf("The game cannot be saved");
    if (!game_) return onFailure("there is no game to save");
    send({.order = {Kind::Save}, .saveName = std::string(name), .naming = naming, .onFailure = onFailure});
}

void Session::showScenery() {
    send({.order = {Kind::ShowScenery}, .onFailure = [](const std::string& cause) {
              logWarning("the menu has no level behind it: {}", cause);
          }});
}

// A beginning waits for the next tick if it may name a save that is made in this one, or needs other files,
// for which the game is started again.
void Session::takeWaiting(link::Tick& tick) {
    const auto isCommand = [](const link::Order& order) { return order.kind == Kind::Command; };
    while (!waiting_.empty() && (!waiting_.front().begins() || std::ranges::all_of(tick.orders, isCommand))) {
        Errand errand = std::move(waiting_.front());
        waiting_.pop_front();
        try {
            makeReady(errand);
            if (auto sources = errand.campaign ? sourcesFor(*errand.campaign) : files_.sources();
                sources != files_.sources()) {
                errand.endedLevel = playing_;
                if (tick.orders.empty()) restartOn(std::move(sources));
                return waiting_.push_front(std::move(errand));
            }
        } catch (const Error& error) {
            if (errand.onFailure) errand.onFailure(error.what());
            continue;
        }
        tick.orders.push_back(errand.order);
        sent_.push_back(std::move(errand));
    }
}

// Throws if it cannot be sent.
void Session::makeReady(Errand& errand) {
    link::Order& order = errand.order;
    if (errand.campaign) return;
    if (errand.naming == Naming::InCampaign) {
        const auto before = std::ranges::find_if(sent_, &Errand::begins);
        errand.saveName =
            (before != sent_.end() ? before->campaign.value() : saves_.campaign).nameFor(errand.saveName);
    }
    if (errand.resumes) {
        if (points_.newest() == nullptr) fail("there is no recovery point");
        order.saved = points_.newest()->game;
        errand.campaign = saves_.campaign;
    } else if (order.kind == Kind::Load) {
        const saves::SavedGame game = saves_.store().read(errand.saveName);
        order.saved = saves::encodeGame(game);
        errand.campaign = saves::campaignOf(game);
    } else if (order.kind == Kind::NewGame) {
        const auto [map, pack] = packages::findMap(files_, order.text);
        const bool isFirst = !pack && equalsIgnoringCase(map, files_.game().startMap);
        order.text = map;
        errand.campaign = {pack ? pack->name : "", isFirst ? "" : goldsrc::canonicalName(map)};
    } else if (order.kind == Kind::ShowScenery) {
        errand.campaign.emplace();
    } else if (order.kind == Kind::Save) {
        saves_.pathOf(errand.saveName);  // Refuses a bad name.
    }
}

// A trigger asks again in every frame, so a failure is shown only once.
std::function<void(const std::string&)> Session::noticeOf(std::string title) {
    return [this, title = std::move(title)](const std::string& cause) {
        logError("{}", cause);
        if (options_.attended && std::exchange(lastNotice_, cause) != cause) menu_.notice(title, cause);
    };
}

}  // namespace fl::frontend
