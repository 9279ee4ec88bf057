// What hosting and joining mean for a session. A host stays in its own. A guest's has no game of its own, and
// joining and leaving each begin another session.
#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/frontend/menu/player_name.h"
#include "lambdavr/frontend/multiplayer.h"
#include "lambdavr/frontend/packages/map_search.h"
#include "lambdavr/frontend/session.h"

namespace fl::frontend {
namespace {

using console::Command;
using Stage = network::GuestStatus::Stage;

std::string packOf(const goldsrc::FileSystem& files) {
    return files.sources().pack ? Path(files.sources().pack->folder).filename() : "";
}

bool suits(const goldsrc::FileSystem& files, const network::Description& host) {
    return equalsIgnoringCase(files.game().folder, host.folder) && packOf(files) == host.pack;
}

// A stranger's word must not lead out of the folders that hold games and packs.
bool isPlainName(std::string_view name) {
    return !name.starts_with('.') && name.find_first_of("/\\:") == std::string_view::npos;
}

// Throws, naming what the player lacks.
Session::NextGame hostsGame(const Options& own, const network::Description& host) {
    if (host.folder.empty() || !isPlainName(host.folder) || !isPlainName(host.pack))
        fail("the host names no game that could be installed");
    Options options = own.forGame(host.folder);
    if (!host.pack.empty()) {
        const auto pack = packages::findPack(own.home, host.pack);
        if (!pack) fail("the host plays the map pack {}, which you do not have", host.pack);
        options.map = pack->name + ':';
    }
    try {
        goldsrc::FileSystem files = mountPlayableGame(options);
        if (!suits(files, host)) fail("it is installed under another name");
        return {std::move(files), std::move(options)};
    } catch (const Error& error) {
        fail("the host plays {} ({}), which you do not have: {}", host.title, host.folder, error.what());
    }
}

}  // namespace

void Session::addTogetherCommands() {
    const auto add = [this](std::string_view usage, size_t arguments,
                            const console::Console::Handler& handler) {
        console_.addCommand(usage, arguments, [handler](const Command& words) {
            if (!words.fromPlayer) fail("only the player can give the command {}", words[0]);
            handler(words);
        });
    };
    const auto hosting = [this]() -> Hosting& {
        if (multiplayer_.hosting() == nullptr) fail("you are not hosting a game");
        return *multiplayer_.hosting();
    };
    const auto refuseServer = [this] {
        if (options_.serves) fail("a server hosts until you quit it");
    };

    add("host coop|deathmatch [MAP]", 1, [this](const Command& words) { host(words[1], words[2]); });
    add("join INVITATION", 1, [=, this](const Command& words) {
        refuseServer();
        multiplayer_.join(network::parseInvitation(words.argumentText), options_.home, playerName());
        if (isGuest()) startAgain();
    });
    add("leave", 0, [=, this](const Command&) {
        refuseServer();
        leave();
    });
    add("admit [REQUEST]", 0, [=](const Command& words) { hosting().answer(words[1], true); });
    add("decline [REQUEST]", 0, [=](const Command& words) { hosting().answer(words[1], false); });
    add("kick NAME", 1,
        [=](const Command& words) { hosting().kick(words.size() == 2 ? words[1] : words.argumentText); });
    add("open_port [0]", 0, [=](const Command& words) { hosting().askRouter(words[1] != "0"); });
    add("players", 0, [this](const Command&) {
        for (const menu::Together::Player& player :
             multiplayer_.view(companions_, menu_.looksForGames()).players)
            logInfo("slot {}: {}{}", player.slot, player.name,
                    player.peer != link::kHost ? fl::format(" (#{})", player.peer) : "");
    });
}

std::string Session::playerName() {
    return menu::settledName(console_.cvars());
}

bool Session::isShared() const {
    return isGuest() || multiplayer_.hosting() != nullptr;
}

bool Session::allowsSaves() const {
    return !isGuest() && (multiplayer_.hosting() == nullptr || !multiplayer_.hosting()->isDeathmatch());
}

network::Description Session::description(bool deathmatch) {
    return {.hostName = playerName(),
            .folder = files_.game().folder,
            .pack = packOf(files_),
            .title = files_.game().title,
            .deathmatch = deathmatch,
            .maxPlayers = deathmatch ? link::kMaxPlayers : link::kMaxCoopPlayers,
            .hostPlays = !options_.serves};
}

void Session::listen(bool deathmatch) {
    multiplayer_.host(description(deathmatch), {.port = options_.port});
}

void Session::host(const std::string& rules, const std::string& map) {
    const bool deathmatch = equalsIgnoringCase(rules, "deathmatch");
    if (!deathmatch && !equalsIgnoringCase(rules, "coop")) fail("usage: host coop|deathmatch [MAP]");
    if (!map.empty()) requireMap(map);
    listen(deathmatch);
    if (deathmatch || !map.empty()) begin(newGame(map));
}

// A slip in the name must not end the game that is running.
void Session::requireMap(const std::string& map) const {
    const auto [name, pack] = packages::findMap(files_, map);
    if (!pack && !files_.exists(fl::format("maps/{}.bsp", name)) && !files_.exists("maps/" + name))
        fail("there is no map {}", name);
}

void Session::leaveForOwnGame(const link::Order& newGame) {
    requireMap(newGame.text);
    startAgain().commands = {"+newgame", newGame.words.empty() ? "1" : newGame.words.front(), newGame.text};
    multiplayer_.leave();
}

void Session::leave() {
    const Hosting* hosting = multiplayer_.hosting();
    const bool endsLevel = hosting != nullptr && hosting->isDeathmatch() && hosting->gameHosts();
    if (hosting != nullptr && hosting->gameHosts()) send({.order = {Kind::StopHosting}});
    multiplayer_.leave();
    if (!isGuest() && !endsLevel) return;
    if (!options_.attended) {
        content_.quit = true;
    } else if (isGuest()) {
        startAgain();
    } else {
        showScenery();
    }
}

// In the role that the connection now gives.
Options& Session::startAgain() {
    Options options = options_.forGame(files_.game().folder);
    nextGame_ = {mountPlayableGame(options), std::move(options)};
    return nextGame_->options;
}

void Session::followConnection() {
    if (Hosting* hosting = multiplayer_.hosting()) {
        hosting->update(description(hosting->isDeathmatch()));
        if (playing_ && hosting->gameHosts()) hosting->printInvitation();
    }
    if (multiplayer_.guest() == nullptr || nextGame_) return;
    const network::GuestStatus status = multiplayer_.guest()->status();
    if (status.stage == Stage::Ended) return partFromHost(status.reason);
    if (status.stage != Stage::Joined) return;
    if (connectionToHost() != nullptr) {
        if (!std::exchange(hasJoined_, true)) logInfo("Joined {}'s game", status.description.hostName);
        return;
    }
    try {
        nextGame_ = hostsGame(options_, status.description);
    } catch (const Error& error) {
        multiplayer_.guest()->send({.dismissals = {{link::kHost, "they do not have this game or map pack"}}});
        return partFromHost(error.what());
    }
    nextGame_->options.commands = isGuest() ? options_.commands : std::vector<std::string>();
    if (playing_ && !isGuest()) rescue();  // So that joining need ask no question.
}

void Session::partFromHost(const std::string& reason) {
    if (nextGame_) return;
    multiplayer_.leave();
    Notice notice{hasJoined_ ? "You have left the game" : "You cannot join", reason};
    if (reason == kFinished) {
        notice = announceEnd();
        content_.quit |= !options_.attended;
    } else if (options_.attended) {
        logError("{}", reason);
    } else {
        throw Error(reason);
    }
    if (!options_.attended) return;
    if (!isGuest()) return menu_.notice(notice.title, notice.text);
    startAgain().notice = notice;
}

// A guest's commands wait for the level, as anybody's do. Only once, or a game could keep closing the menu.
void Session::enterHostsLevel() {
    menu_.close();
    console_.queueProgramArguments(std::exchange(options_.commands, {}));
}

// The game is told to host only with a level to do it in: behind the main menu guests have nothing to play.
void Session::orderHosting(link::Tick& tick) {
    Hosting* hosting = multiplayer_.hosting();
    if (hosting == nullptr || hosting->gameHosts()) return;
    const auto startsLevel = [](const Errand& errand) {
        return errand.begins() && errand.order.kind != Kind::ShowScenery;
    };
    const auto first = std::ranges::find_if(sent_, startsLevel);
    const bool goesOn = playing_ && !hosting->isDeathmatch() && waiting_.empty() &&
                        std::ranges::none_of(sent_, &Errand::begins);
    if (first == sent_.end() && !goesOn) return;

    Errand errand{.order = {.kind = hosting->isDeathmatch() ? Kind::HostDeathmatch : Kind::HostCoop,
                            .id = ++lastOrderId_},
                  .onFailure = [this](const std::string& cause) {
                      multiplayer_.leave();
                      if (!options_.attended) throw Error(cause);
                      noticeOf("This game cannot be hosted")(cause);
                  }};
    tick.orders.insert(tick.orders.begin() + (first - sent_.begin()), errand.order);
    sent_.insert(first, std::move(errand));
    hosting->update(description(hosting->isDeathmatch()));  // The game may just have changed its files.
    hosting->setGameHosts(true);
}

// Null unless this session's game is the one that the host plays now.
network::Guest* Session::connectionToHost() {
    network::Guest* guest = multiplayer_.guest();
    if (guest == nullptr || !isGuest() || nextGame_) return nullptr;
    const network::GuestStatus status = guest->status();
    return status.stage == Stage::Joined && suits(files_, status.description) ? guest : nullptr;
}

// For a tick that is about to be sent. Until then packets wait with the network, which bounds them.
link::Incoming Session::takeIncoming() {
    if (Hosting* hosting = multiplayer_.hosting()) return hosting->take();
    network::Guest* guest = connectionToHost();
    return guest != nullptr ? guest->poll() : link::Incoming{};
}

void Session::sendOutgoing(const link::Outgoing& outgoing) {
    if (Hosting* hosting = multiplayer_.hosting(); hosting != nullptr && hosting->gameHosts())
        hosting->send(outgoing);
    if (network::Guest* guest = connectionToHost()) guest->send(outgoing);
}

}  // namespace fl::frontend
