#include "host/game.h"

#include <algorithm>

#include "base/error.h"
#include "base/log.h"

namespace fl::host {
namespace {

// After a stall the game slows down rather than leaps.
constexpr double kLongestFrameSeconds = 0.1;

// A level's first frame turns the player to where the map wants them to look, so it runs even while paused.
constexpr double kShortestFrameSeconds = 0.001;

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
      client_(files, models_),
      body_(options.diagnostics.yawDegrees) {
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
    if (rest.size() >= 2 && equalsIgnoringCase(rest[0], "+map")) {
        map = rest[1];
        rest = rest.subspan(2);
    }
    server_.loadMap(map.empty() ? files.game().startMap : map);
    console_.queueProgramArguments(rest);
}

void Game::addCommands() {
    console_.addCommand("map", [this](const console::Command& command) {
        if (command.size() != 2) fail("usage: map NAME");
        server_.loadMap(command[1]);
    });
    for (const std::string_view name : {"quit", "exit"}) {
        console_.addCommand(name, [this](const console::Command&) { quit_ = true; });
    }
}

GameFrame Game::step(const Tick& tick) {
    console_.queue(tick.commands);
    console_.runQueued();
    if (const std::optional<server::Request> request = server_.takeRequest()) obey(*request);

    body_.track(tick.input.head);
    if (tick.seconds > 0 || !scene_ || server_.snapshot().level != levelShown_) {
        advance(tick.input, std::clamp(tick.seconds, kShortestFrameSeconds, kLongestFrameSeconds));
    } else {
        audio_.pause();
    }
    return {.scene = scene_,
            .rig = body_.rig(),
            .report = tick.wantsReport ? std::make_shared<const Report>(report()) : nullptr,
            .quit = quit_};
}

void Game::obey(const server::Request& request) {
    if (request.kind == server::Request::Kind::EndGame) {
        quit_ = true;
        return;
    }
    console_.queue(console::commandOf({"map", request.map}));
}

void Game::advance(const xr::Input& input, double seconds) {
    vr::Intent intent = controls_.read(input);
    body_.turn(intent.turnDegrees);
    intent.command.viewAngles = body_.viewAngles();
    server_.runFrame(intent.command, seconds);

    const protocol::Snapshot& snapshot = server_.snapshot();
    body_.follow(snapshot.player, seconds);
    const Pose head = body_.rig().toMap(input.head);
    scene_ = client_.update(snapshot, head.position);
    audio_.update(snapshot, {}, head);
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
    return report;
}

}  // namespace fl::host
