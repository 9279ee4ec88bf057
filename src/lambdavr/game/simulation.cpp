#include "lambdavr/game/simulation.h"

#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/log.h"
#include "goldsrc/files/encoding.h"
#include "goldsrc/files/text_file.h"
#include "lambdavr/game/saved_sounds.h"
#include "lambdavr/link/saves/save_file.h"

namespace fl::game {
namespace {

using link::Activity;
using Asked = link::Request::Kind;

// A frame runs even while paused, to show a new level or what a command has done.
constexpr double kShortestFrameSeconds = 0.001;

// On a screen the whole view zooms, as in the flat game. Its usual 90 degrees are given as 0.
float zoomOf(const protocol::PlayerState& player) {
    const float degrees = player.clientData.fov;
    return degrees >= 1 && degrees < 90 ? 1 / std::tan(glm::radians(degrees) / 2) : 1;
}

// The others, such as `crosshair`, are for the game to change too, for as long as it runs.
bool isPlayersAlone(std::string_view setting) {
    constexpr std::string_view kNamed[] = {"subtitles", "name", "model", "topcolor", "bottomcolor"};
    return setting.starts_with("vr_") || std::ranges::count(kNamed, setting) != 0;
}

}  // namespace

Simulation::Simulation(const goldsrc::FileSystem& files, const link::Start& start, Watchers watchers)
    : files_(files),
      watchers_(std::move(watchers)),
      models_(files, watchers_.loading),
      console_(goldsrc::configReaderOf(files)),
      role_(start.role),
      server_(role_ != link::Role::Guest ? server::makeServer(filesFor(Activity::Server), models_, console_)
                                         : nullptr),
      guest_(server_ ? nullptr : makeGuest()),
      player_(server_ ? static_cast<server::LocalPlayer&>(*server_) : *guest_),
      audio_(filesFor(Activity::Other), console_),
      ownClient_(client::makeClient(filesFor(Activity::Client), models_, console_,
                                    start.withClientLibrary && role_ != link::Role::Server)),
      avatar_(surroundings(), start.glanceDegrees),
      configs_(files, console_) {
    if (server_) progress_.emplace(*server_, sectionOwners());
    if (guest_) client_.becomeGuest();
    addScriptCommands();
    defineProfile();
}

Progress& Simulation::progress() {
    if (!progress_) fail("only the host can do that");
    return *progress_;
}

const goldsrc::FileSystem& Simulation::filesFor(Activity activity) const {
    watchers_.activity(activity);
    return files_;
}

avatar::Surroundings Simulation::surroundings() {
    return {filesFor(Activity::Other),
            models_,
            console_,
            player_,
            client_,
            [this](std::string file) { ask(Asked::KeepWeaponProfiles, std::move(file)); },
            [this](std::string value) { ask(Asked::KeepLaserSight, std::move(value)); }};
}

Progress::SectionOwners Simulation::sectionOwners() {
    const auto rememberLevel = [this](saves::Sections& sections) {
        if (role_ == link::Role::Server) return;

        // A save can come straight after a load, while the client still has the level before.
        if (player_.snapshot().level != levelShown_) client_.update(player_.snapshot(), {});
        client_.remember(sections);
    };
    return {.rememberLevel = rememberLevel,
            .recallLevel = [this](const saves::RestoredSections& kept) { client_.recall(kept); },
            .rememberGame =
                [this](saves::Sections& sections) {
                    addSounds(sections, audio_.state());
                    avatar_.remember(sections);
                },
            .recallGame =
                [this](const saves::Sections& sections) {
                    audio_.restore(soundsIn(sections));
                    avatar_.recall(sections);
                }};
}

// The player's commands of these names end at the front end. These are for configs, maps and libraries.
void Simulation::addScriptCommands() {
    using console::Command;
    const auto startMap = [this](std::string_view map) {
        attempt(Asked::CannotGoOn,
                [&] { progress().startNewGame(map.empty() ? files_.game().startMap : map); });
    };
    const auto load = [this](std::string_view name) {
        ask(Asked::Load, std::string(name));
        console_.wait();  // The save comes with the next tick.
    };
    const auto save = [this](std::string_view name) {
        ask(Asked::Save, std::string(name), saves::encodeGame(progress().save()));
    };

    console_.addCommand("map NAME", 1, [=](const Command& words) { startMap(words[1]); });
    console_.addCommand("newgame SKILL [MAP]", 1, [=, this](const Command& words) {
        console_.cvars().set("skill", words[1]);
        startMap(words[2]);
    });
    console_.addCommand("load NAME", 1, [=](const Command& words) { load(words[1]); });
    console_.addCommand("loadquick", [=](const Command&) { load(saves::kQuickSave); });
    console_.addCommand("save NAME", 1, [=](const Command& words) { save(words[1]); });
    console_.addCommand("savequick", [=](const Command&) { save(saves::kQuickSave); });
    console_.addCommand("autosave", [=, this](const Command&) {
        if (progress().playing()) save(saves::kAutoSave);
    });
    console_.addCommand("menu", [this](const Command& words) { ask(Asked::OpenMenu, words[1]); });
    for (const char* name : {"quit", "exit"})
        console_.addCommand(name, [this](const Command&) { ask(Asked::Quit); });
    console_.addCommand("game", [](const Command&) {
        fail("only the player can start another game: choose it in the menu");
    });
    console_.addCommand("vr_set_height",
                        [](const Command&) { fail("only the player can set their height"); });
}

link::Ready Simulation::ready() const {
    link::Ready ready;
    for (const console::Cvar* variable : console_.cvars().all())
        ready.variables.push_back(
            {variable->name, variable->text, (variable->flags & console::Cvar::kArchive) != 0});
    return ready;
}

void Simulation::ask(Asked kind, std::string text, Bytes saved) {
    requests_.push_back({kind, std::move(text), order_, std::move(saved)});
}

void Simulation::attempt(Asked failure, const std::function<void()>& action) {
    try {
        action();
    } catch (const Error& error) {
        ask(failure, error.what());
    }
}

link::GameFrame Simulation::step(const link::Tick& tick) {
    apply(tick.settings);
    configs_.runGames();
    if (progress_) progress_->noteArrival();
    const avatar::Intent intent = avatar_.read(tick.input, tick.seconds, tick.inMenu);
    const bool commanded = !tick.orders.empty() || !console_.idle();
    for (const link::Order& order : tick.orders) {
        order_ = order.id;
        attempt(Asked::OrderFailed, [&] { obey(order); });
        order_ = 0;
        configureLevel();
    }
    console_.runQueued();
    if (const std::optional<server::Request> request = server_ ? server_->takeRequest() : std::nullopt)
        obey(*request);
    receive(tick.incoming);
    configureLevel();

    link::GameFrame frame;
    const bool paused = tick.paused && !guest_ && !(host_ && host_->hasGuests());
    const bool awaitsLevel = guest_ && !player_.snapshot().level;
    if (!awaitsLevel && (!paused || commanded || !hasShown_ || player_.snapshot().level != levelShown_))
        advance(tick, intent,
                std::clamp(paused ? 0 : tick.seconds, kShortestFrameSeconds, link::kLongestFrameSeconds),
                frame);
    send(tick.seconds, frame);
    frame.rig = avatar_.rig();
    frame.grips = grips_;
    frame.pulses = avatar_.takePulses();
    frame.playing = guest_ ? guest_->isPlaying() : progress().playing();
    frame.canSave = progress_ && frame.playing && player_.snapshot().player.clientData.health > 0;
    frame.requests = std::exchange(requests_, {});
    if (tick.wantsReport) frame.report = report();
    return frame;
}

void Simulation::apply(const std::map<std::string, std::string>& settings) {
    console::Cvars& cvars = console_.cvars();
    for (const auto& [name, text] : settings) {
        const bool frontEnds = cvars.find(name) == nullptr;
        cvars.define(name, text);
        cvars.setLocked(name, text);
        if (frontEnds || isPlayersAlone(name)) cvars.lock(name);
    }
}

void Simulation::configureLevel() {
    watchers_.activity(Activity::Other);
    const std::shared_ptr<const protocol::LevelInfo> level = player_.snapshot().level;
    if (level && std::exchange(levelConfigured_, level->serial) != level->serial)
        configs_.runMaps(progress_ && progress_->showingScenery() ? "" : level->mapName);
}

void Simulation::obey(const link::Order& order) {
    using enum link::Order::Kind;
    watchers_.activity(order.kind == Command         ? Activity::Other
                       : order.kind == RecoveryPoint ? Activity::RecoveryPoint
                                                     : Activity::Server);
    switch (order.kind) {
        case Command:
            return console_.run({order.words, order.text, true,
                                 [this](const std::string& cause) { ask(Asked::OrderFailed, cause); }});
        case ShowScenery: return progress().showScenery(files_.game().startMap);
        case NewGame:
            if (!order.words.empty()) console_.cvars().set("skill", order.words.front());
            return progress().startNewGame(order.text);
        case Load: return progress().load(saves::decodeGame(order.saved));
        case Save: return ask(Asked::Save, {}, saves::encodeGame(progress().save()));
        case RecoveryPoint: return ask(Asked::Save, {}, saves::encodeGame(progress().capture()));
        case HostCoop: return startHosting(protocol::Rules::Coop);
        case HostDeathmatch: return startHosting(protocol::Rules::Deathmatch);
        case StopHosting: return stopHosting();
    }
}

void Simulation::obey(const server::Request& request) {
    using enum server::Request::Kind;
    if (progress().showingScenery()) return;
    watchers_.activity(Activity::Server);
    attempt(Asked::CannotGoOn, [&] {
        switch (request.kind) {
            case ChangeLevel: return progress().changeLevel(request.map, request.landmark);
            case Restart: return progress().startNewGame(request.map);
            case Reload: return progress().reload(request.map);
            case EndGame: return ask(Asked::EndGame);
            case MapChanged: return ask(Asked::MapChanged, request.map);
        }
    });
}

void Simulation::advance(const link::Tick& tick, const avatar::Intent& intent, double seconds,
                         link::GameFrame& frame) {
    watchers_.activity(Activity::Server);  // The body and the hands call into it too.
    if (host_) host_->runCommands(tick.seconds);
    protocol::PlayerCommand command;
    if (role_ != link::Role::Server) {
        command = avatar_.steer(intent, seconds);
        watchers_.activity(Activity::Client);
        command = client_.finishCommand(command, seconds);
        watchers_.activity(Activity::Server);
    }
    attempt(Asked::LevelFailed, [&] { player_.runFrame(command, seconds); });

    const protocol::Snapshot& snapshot = player_.snapshot();
    stateHash_.add(snapshot);
    if (role_ != link::Role::Server) {
        show(tick, seconds, frame);
    } else {
        audio_.update(snapshot, {}, {});  // A guest who comes late is told what is sounding.
        for (const std::string& music : snapshot.happenings.commands) console_.queue(music);
    }
    levelShown_ = snapshot.level;
    hasShown_ = true;
    if (ending_.comes(snapshot) && files_.game().folder == "valve") ask(Asked::LastTitle);
    for (const protocol::Text& text : snapshot.happenings.texts) {
        if (const std::string_view line = trim(text.text); !line.empty())
            logInfo("{}", goldsrc::decodeText(line, files_.language()));
    }
}

void Simulation::show(const link::Tick& tick, double seconds, link::GameFrame& frame) {
    const protocol::Snapshot& snapshot = player_.snapshot();
    client::View view = avatar_.follow(snapshot, seconds);
    view.window = tick.window;
    watchers_.activity(Activity::Client);
    const std::shared_ptr<scene::Scene> scene = client_.update(snapshot, view, audio_.mouths());
    watchers_.activity(Activity::Other);
    avatar_.decorate(*scene);
    if (view.window) scene->scope = {view.head, zoomOf(snapshot.player)};
    frame.scene = scene;
    for (const input::Side side : {input::Left, input::Right}) {
        const std::optional<Pose>& grip = tick.input.hands[side].grip;
        grips_[side] = grip ? std::optional(avatar_.rig().toMap(*grip)) : std::nullopt;
    }
    frame.sound = audio_.update(snapshot, client_.takeSounds(), view.head, view.muzzle());
    client_.setSubtitles(audio_.subtitles());
}

link::Report Simulation::report() const {
    const protocol::Snapshot& snapshot = player_.snapshot();
    link::Report report{.map = snapshot.level ? snapshot.level->mapName : "",
                        .playerOrigin = snapshot.player.origin,
                        .playerHealth = snapshot.player.clientData.health,
                        .playerWeapon = player_.playerWeapon()};
    for (server::EntitySummary& entity : player_.entities()) {
        report.entities.push_back(
            {entity.index, std::move(entity.className), entity.origin, entity.worldBounds, entity.health});
    }
    report.stateHash = stateHash_.value();
    report.players = playersForReport();
    if (guest_) report.prediction = guest_->prediction();
    return report;
}

}  // namespace fl::game
