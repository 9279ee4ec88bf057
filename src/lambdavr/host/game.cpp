#include "lambdavr/host/game.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/log_history.h"
#include "lambdavr/frontend/display/display_settings.h"
#include "lambdavr/host/saved_sounds.h"

namespace fl::frontend {
namespace {

// After a stall the game slows down rather than leaps.
constexpr double kLongestFrameSeconds = 0.1;

// A frame runs even while paused, to show a new level or what a command has done.
constexpr double kShortestFrameSeconds = 0.001;

constexpr double kKeepSettingsSeconds = 1;

console::Console::FileReader readerOf(const goldsrc::FileSystem& files) {
    return [&files](std::string_view name) -> std::optional<std::string> {
        const std::optional<Bytes> file = files.readIfPresent(name);
        return file ? std::optional(std::string(asText(*file))) : std::nullopt;
    };
}

// On a screen the whole view zooms, as in the flat game. Its usual 90 degrees are given as 0.
float zoomOf(const protocol::PlayerState& player) {
    const float degrees = player.clientData.fov;
    return degrees >= 1 && degrees < 90 ? 1 / std::tan(glm::radians(degrees) / 2) : 1;
}

// The runtime's menu draws controllers of its own.
std::shared_ptr<const scene::Scene> withoutHands(const scene::Scene& shown) {
    const auto scene = std::make_shared<scene::Scene>(shown);
    std::erase_if(scene->studioModels,
                  [](const scene::StudioInstance& model) { return model.holder != scene::Holder::Nobody; });
    scene->held = {};
    return scene;
}

bool canSave(const Progress& progress, const server::Server& server) {
    return progress.playing() && server.snapshot().player.clientData.health > 0;
}

}  // namespace

Game::Game(const goldsrc::FileSystem& files, const Options& options, SettingsFile settings)
    : files_(files),
      attended_(options.attended),
      settings_(std::move(settings)),
      models_(files),
      console_(readerOf(files)),
      server_(files, models_, console_),
      audio_(files, console_, options.sound),
      client_(files, models_, console_),
      avatar_({files, models_, console_, server_, client_}, options.diagnostics.yawDegrees),
      progress_(files, server_, owners()),
      menu_(console_, files, {savesFolder(files), options.data, options.home, builtInData(), recentLogLines}),
      flatScreen_(console_.cvars().define("vr_flat_screen", "0", console::Cvar::kArchive)) {
    defineDisplaySettings(console_.cvars());
    settings_.applyTo(console_.cvars());
    addCommands(options);
    start(options);
    if (!options.advice.empty()) menu_.notice("Half-Life cannot start yet", options.advice);
}

Game::~Game() {
    settings_.keep(console_.cvars());
}

void Game::start(const Options& options) {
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
    if (!save.empty()) {
        progress_.load(save);
    } else if (!map.empty() || options.diagnostics.autostart || !attended_) {
        progress_.startNewGame(map.empty() ? files_.game().startMap : map);
    } else {
        showMainMenu();
    }
    console_.queueProgramArguments(rest);
}

void Game::showMainMenu() {
    try {
        progress_.showScenery(files_.game().startMap);
    } catch (const Error& error) {
        logWarning("the menu has no level behind it: {}", error.what());
    }
    menu_.open();
}

void Game::endGame() {
    frame_.quit |= !attended_;
    if (!attended_) return;
    showMainMenu();
    announceEnd();
}

void Game::announceEnd() {
    logInfo("The game is finished");
    if (attended_) menu_.notice("The end", fl::format("You have finished {}.", files_.game().title));
}

Progress::SectionOwners Game::owners() {
    const auto rememberLevel = [this](saves::Sections& sections) {
        // A save can come straight after a load, while the client still has the level before.
        if (server_.snapshot().level != levelShown_) client_.update(server_.snapshot(), {});
        client_.remember(sections);
    };
    return {.rememberLevel = rememberLevel,
            .recallLevel = [this](const saves::RestoredSections& kept) { client_.recall(kept); },
            .rememberGame = [this](saves::Sections& sections) { addSounds(sections, audio_.state()); },
            .recallGame = [this](const saves::Sections& sections) { audio_.restore(soundsIn(sections)); }};
}

void Game::addCommands(const Options& options) {
    using console::Command;
    const auto add = [this](std::string_view usage, size_t arguments,
                            const std::function<void(const Command&)>& action) {
        console_.addCommand(usage.substr(0, usage.find(' ')), [=](const Command& command) {
            if (command.size() <= arguments) fail("usage: {}", usage);
            action(command);
        });
    };
    const auto play = [this](std::string_view failure, void (Progress::*begin)(std::string_view),
                             std::string_view name) {
        lastFailure_.clear();
        attempt(failure, [&] {
            (progress_.*begin)(name);
            menu_.close();
        });
    };
    const auto startMap = [=](std::string_view map) {
        play("The level cannot start", &Progress::startNewGame, map);
    };
    const auto load = [=](std::string_view name) {
        play("The game cannot be loaded", &Progress::load, name);
    };

    add("map NAME", 1, [=](const Command& words) { startMap(words[1]); });
    add("newgame SKILL [MAP]", 1, [=, this](const Command& words) {
        console_.cvars().set("skill", words[1]);
        startMap(words[2].empty() ? files_.game().startMap : words[2]);
    });
    add("load NAME", 1, [=](const Command& words) { load(words[1]); });
    add("loadquick", 0, [=](const Command&) { load(saves::kQuickSave); });
    add("save NAME", 1, [this](const Command& words) {
        if (!words.fromPlayer) return progress_.saveForScript(words[1]);
        lastFailure_.clear();
        attempt("The game cannot be saved", [&] { progress_.save(words[1]); });
    });
    add("savequick", 0, [this](const Command& words) {
        if (!words.fromPlayer) return progress_.saveForScript(saves::kQuickSave);
        progress_.save(saves::kQuickSave);
    });
    add("autosave", 0, [this](const Command&) {
        if (progress_.playing()) progress_.save(saves::kAutoSave);
    });
    add("menu [PAGE]", 0, [this](const Command& words) { menu_.open(words[1].empty() ? "home" : words[1]); });
    add("game NAME", 1, [this, data = options.data, home = options.home](const Command& words) {
        if (!words.fromPlayer) fail("only the player can start another game: choose it in the menu");
        // A slip in the name must not end the game that is running.
        frame_.nextGame = mountGame({.data = data, .game = words[1], .home = home}).game().folder;
        frame_.quit = true;
    });
    for (const std::string_view name : {"quit", "exit"})
        add(name, 0, [this](const Command&) { frame_.quit = true; });
}

// A trigger asks again in every frame, so a failure is shown only once.
void Game::attempt(std::string_view failure, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        logError("{}", error.what());
        if (attended_ && std::exchange(lastFailure_, error.what()) != error.what())
            menu_.notice(std::string(failure), error.what());
    }
}

FrameContent Game::step(const FrameInput& tick) {
    progress_.update(tick.photograph);
    const avatar::Intent intent = avatar_.read(tick.input, tick.seconds, menu_.isOpen());
    console_.queueFromPlayer(tick.commands);
    const bool commanded = !console_.idle();
    console_.runQueued();
    if (const std::optional<server::Request> request = server_.takeRequest()) obey(*request);
    runMenu(tick, intent);

    const bool paused = tick.seconds <= 0 || frame_.panel;
    if (!paused || commanded || !frame_.scene || server_.snapshot().level != levelShown_) {
        advance(tick, intent,
                std::clamp(paused ? 0 : tick.seconds, kShortestFrameSeconds, kLongestFrameSeconds));
    }
    if (paused) audio_.pause();
    if (frame_.panel || tick.covered) clearViewForMenu();
    keepSettings(tick.seconds);

    FrameContent frame = frame_;
    if (tick.covered) frame.scene = withoutHands(*frame.scene);
    frame.rig = avatar_.rig();
    frame.pulses = avatar_.takePulses();
    frame.weaponHand = avatar_.layout().weaponHand;
    frame.turnStick = controls::opposite(avatar_.layout().moveStick);
    frame.flatScreen = flatScreen_.value != 0;
    frame.display = displaySettingsIn(console_.cvars());
    frame.report = tick.wantsReport ? std::make_shared<const Report>(report()) : nullptr;
    frame.wantsPhotograph = progress_.wantsPhotograph();
    return frame;
}

void Game::keepSettings(double seconds) {
    unkeptSeconds_ += seconds;
    if (unkeptSeconds_ <= kKeepSettingsSeconds) return;
    unkeptSeconds_ = 0;
    if (const auto failure = settings_.keep(console_.cvars()); failure && attended_)
        menu_.notice("The settings were not saved", *failure);
}

void Game::rescue() {
    if (!canSave(progress_, server_)) return;
    try {
        progress_.save("rescue");
    } catch (const Error& error) {
        logError("{}", error.what());
    }
}

void Game::obey(const server::Request& request) {
    using enum server::Request::Kind;
    if (progress_.showingScenery()) return;
    attempt("The game cannot go on", [&] {
        switch (request.kind) {
            case ChangeLevel: return progress_.changeLevel(request.map, request.landmark);
            case Restart: return progress_.startNewGame(request.map);
            case Reload: return progress_.reload(request.map);
            case EndGame: return endGame();
        }
    });
}

void Game::runMenu(const FrameInput& tick, const avatar::Intent& intent) {
    const bool playing = progress_.playing();
    if (const auto failure = progress_.takeFailure(); failure && attended_)
        menu_.notice("The game was not saved", *failure);
    if (attended_ && !playing && !menu_.isOpen() && console_.idle()) menu_.open();
    frame_.panel = menu_.update({.keys = intent.menu,
                                 .pointer = tick.pointer,
                                 .typed = tick.typed,
                                 .controller = tick.input.controller,
                                 .seconds = tick.seconds,
                                 .levelRunning = playing,
                                 .canSave = canSave(progress_, server_)});
}

void Game::advance(const FrameInput& tick, const avatar::Intent& intent, double seconds) {
    const protocol::PlayerCommand command = avatar_.steer(intent, seconds);
    attempt("The level has ended",
            [&] { server_.runFrame(client_.finishCommand(command, seconds), seconds); });

    const protocol::Snapshot& snapshot = server_.snapshot();
    stateHash_.add(snapshot);
    client::View view = avatar_.follow(snapshot, seconds);
    view.window = tick.window;
    const std::shared_ptr<scene::Scene> scene = client_.update(snapshot, view, audio_.mouths());
    avatar_.decorate(*scene);
    if (view.window) scene->scope = {view.head, zoomOf(snapshot.player)};
    frame_.scene = scene;
    for (const input::Side side : {input::Left, input::Right}) {
        const std::optional<Pose>& grip = tick.input.hands[side].grip;
        frame_.grips[side] = grip ? std::optional(avatar_.rig().toMap(*grip)) : std::nullopt;
    }
    audio_.update(snapshot, client_.takeSounds(), view.head, view.muzzle());
    client_.setSubtitles(audio_.subtitles());
    levelShown_ = snapshot.level;
    if (ending_.comes(snapshot) && files_.game().folder == "valve") announceEnd();
    for (const protocol::Text& text : snapshot.happenings.texts) {
        if (const std::string_view line = trim(text.text); !line.empty()) logInfo("{}", line);
    }
}

// A menu would cover a HUD that is nearer than it, which hurts the eyes. A fade would hide the level for
// good.
void Game::clearViewForMenu() {
    const scene::Scene& shown = *frame_.scene;
    if (shown.hud.quads.empty() && shown.fade.opacity == 0 && shown.scope.magnification == 1 &&
        shown.clearDegrees >= 180)
        return;
    const auto clear = std::make_shared<scene::Scene>(shown);
    clear->hud = {};
    clear->fade.opacity = 0;
    if (shown.scope.magnification > 1) clear->effects.clear();  // The reticle is among them.
    clear->scope = {};
    clear->clearDegrees = 180;
    frame_.scene = clear;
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

}  // namespace fl::frontend
