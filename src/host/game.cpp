#include "host/game.h"

#include <algorithm>

#include "base/error.h"
#include "base/log.h"
#include "host/saved_sounds.h"

namespace fl::host {
namespace {

// After a stall the game slows down rather than leaps.
constexpr double kLongestFrameSeconds = 0.1;

// A level's first frame turns the player to where the map wants them to look, so it runs even while paused.
constexpr double kShortestFrameSeconds = 0.001;

constexpr double kSaveHoldSeconds = 0.5;

console::Console::FileReader readerOf(const goldsrc::FileSystem& files) {
    return [&files](std::string_view name) -> std::optional<std::string> {
        const std::optional<Bytes> file = files.readIfPresent(name);
        return file ? std::optional(std::string(asText(*file))) : std::nullopt;
    };
}

}  // namespace

Game::Game(const goldsrc::FileSystem& files, const Options& options)
    : models_(files),
      console_(readerOf(files)),
      server_(files, models_, console_),
      audio_(files, console_, options.sound),
      client_(files, models_, console_),
      avatar_({files, models_, console_, server_, client_}, options.diagnostics.yawDegrees),
      progress_(files, console_, server_, keepers()) {
    addCommands();
    const std::span<const std::string> arguments = options.commands;
    std::string map = options.map.empty() ? options.diagnostics.map : options.map;

    // Settings such as +skill count only if they come before the map. Other commands need the map first.
    const auto settingsEnd = std::ranges::find_if(arguments, [&](std::string_view word) {
        return word.starts_with('+') && console_.cvars().find(word.substr(1)) == nullptr;
    });
    console_.queueProgramArguments({arguments.begin(), settingsEnd});
    console_.runQueued();

    std::span<const std::string> rest(settingsEnd, arguments.end());
    std::string save = options.map.empty() ? options.diagnostics.save : "";
    if (rest.size() >= 2 && equalsIgnoringCase(rest[0], "+map")) {
        map = rest[1];
        save.clear();
        rest = rest.subspan(2);
    } else if (rest.size() >= 2 && equalsIgnoringCase(rest[0], "+load")) {
        save = rest[1];
        rest = rest.subspan(2);
    }
    if (save.empty()) {
        progress_.startNewGame(map.empty() ? files.game().startMap : map);
    } else {
        progress_.load(save);
    }
    console_.queueProgramArguments(rest);
}

Progress::Keepers Game::keepers() {
    const auto rememberLevel = [this](saves::Sections& sections) {
        // A save can come straight after a load, while the client still has the level before.
        if (server_.snapshot().level != levelShown_) client_.update(server_.snapshot(), {});
        client_.remember(sections);
    };
    return {.rememberLevel = rememberLevel,
            .recallLevel = [this](const saves::Remnant& remnant) { client_.recall(remnant); },
            .rememberGame = [this](saves::Sections& sections) { addSounds(sections, audio_.state()); },
            .recallGame = [this](const saves::Sections& sections) { audio_.restore(soundsIn(sections)); }};
}

void Game::addCommands() {
    for (const std::string_view name : {"quit", "exit"}) {
        console_.addCommand(name, [this](const console::Command&) { quit_ = true; });
    }
}

GameFrame Game::step(const Tick& tick) {
    progress_.update(tick.photograph);
    watchMenuButton(tick);
    console_.queue(tick.commands);
    console_.runQueued();
    if (const std::optional<server::Request> request = server_.takeRequest()) obey(*request);

    const vr::Intent intent = avatar_.read(tick.input, tick.seconds, false);
    if (tick.seconds > 0 || !scene_ || server_.snapshot().level != levelShown_) {
        advance(tick, intent, std::clamp(tick.seconds, kShortestFrameSeconds, kLongestFrameSeconds));
    } else {
        audio_.pause();
    }
    return {.scene = scene_,
            .rig = avatar_.rig(),
            .report = tick.wantsReport ? std::make_shared<const Report>(report()) : nullptr,
            .wantsPhotograph = progress_.wantsPhotograph(),
            .quit = quit_};
}

void Game::watchMenuButton(const Tick& tick) {
    const double before = menuHeldSeconds_;
    menuHeldSeconds_ =
        tick.input.buttons.held(xr::Button::Menu) ? before + std::min(tick.seconds, kLongestFrameSeconds) : 0;
    if (before < kSaveHoldSeconds && menuHeldSeconds_ >= kSaveHoldSeconds) console_.queue("savequick");
}

void Game::obey(const server::Request& request) {
    using enum server::Request::Kind;
    try {
        switch (request.kind) {
            case ChangeLevel: return progress_.changeLevel(request.map, request.landmark);
            case Restart: return progress_.startNewGame(request.map);
            case Reload: return progress_.reload(request.map);
            case EndGame: quit_ = true;
        }
    } catch (const Error& error) {
        logError("{}", error.what());
    }
}

void Game::advance(const Tick& tick, const vr::Intent& intent, double seconds) {
    const protocol::PlayerCommand command = avatar_.steer(intent, seconds);
    try {
        server_.runFrame(client_.finishCommand(command, seconds), seconds);
    } catch (const Error& error) {
        logError("the level has ended: {}", error.what());
    }

    const protocol::Snapshot& snapshot = server_.snapshot();
    stateHash_.add(snapshot);
    client::View view = avatar_.follow(snapshot, seconds);
    view.window = tick.window;
    const std::shared_ptr<scene::Scene> scene = client_.update(snapshot, view, audio_.mouths());
    avatar_.decorate(*scene);
    scene_ = scene;
    audio_.update(snapshot, client_.takeSounds(), view.head);
    levelShown_ = snapshot.level;
    for (const protocol::Text& text : snapshot.happenings.texts) {
        if (const std::string_view line = trim(text.text); !line.empty()) logInfo("{}", line);
    }
}

Report Game::report() const {
    const protocol::Snapshot& snapshot = server_.snapshot();
    Report report{.map = snapshot.level ? snapshot.level->mapName : "",
                  .playerOrigin = snapshot.player.origin,
                  .playerHealth = snapshot.player.clientData.health,
                  .playerWeapon = server_.playerWeapon()};
    for (server::EntitySummary& entity : server_.entities()) {
        report.entities.push_back(
            {entity.index, std::move(entity.className), entity.origin, entity.worldBounds, entity.health});
    }
    report.stateHash = stateHash_.value();
    return report;
}

}  // namespace fl::host
