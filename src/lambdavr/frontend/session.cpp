#include "lambdavr/frontend/session.h"

#include <algorithm>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/log_history.h"
#include "goldsrc/files/text_file.h"
#include "lambdavr/frontend/diagnostics/signals.h"
#include "lambdavr/frontend/display/display_settings.h"
#include "lambdavr/frontend/menu/player_name.h"
#include "lambdavr/frontend/multiplayer.h"
#include "lambdavr/frontend/packages/downloads.h"
#include "lambdavr/frontend/scene_for_menu.h"

namespace fl::frontend {
namespace {

using namespace std::chrono_literals;

constexpr auto kPatience = 20ms;   // For a frame of the game, while somebody may be using the menu.
constexpr auto kLastWait = 750ms;  // For its last save.
constexpr auto kStall = 1s;        // After that a dump does without the game's report.
constexpr double kKeepSettingsSeconds = 1;
constexpr input::Pulse kBannerPulse{.side = input::Left, .seconds = 0.15f, .strength = 0.5f};

}  // namespace

Session::Session(goldsrc::FileSystem files, Options options, Multiplayer& multiplayer)
    : files_(std::move(files)),
      options_(std::move(options)),
      multiplayer_(multiplayer),
      role_(options_.serves                                   ? link::Role::Server
            : options_.join || multiplayer.guest() != nullptr ? link::Role::Guest
                                                              : link::Role::Player),
      console_(goldsrc::configReaderOf(files_)),
      settings_(options_.home / "settings.cfg"),
      saves_(files_),
      playback_(files_, console_.cvars(), options_.sound),
      menu_(console_, files_,
            {saves::savesFolder(files_), options_.data, options_.home, builtInData(),
             packages::downloadsFolder(), recentLogLines}) {
    defineDisplaySettings(console_.cvars());
    controls::defineBindings(console_.cvars());
    defineFolderSettings(console_.cvars());
    for (const char* name : {kLanguage, kHdModels})
        console_.cvars().follow(name, this, [this](const console::Cvar&) { sourcesMayDiffer_ = true; });
    console_.cvars().define("vr_flat_screen", "0", console::Cvar::kArchive);
    console_.cvars().define(kUnconfinedGames, "", console::Cvar::kArchive);
    console_.cvars().define(menu::kNameSetting, menu::kNoName, console::Cvar::kArchive);
    console_.cvars().define("mp_friendlyfire", "0", console::Cvar::kArchive);
    settings_.applyTo(console_.cvars());
    addCommands();
    addTogetherCommands();
    if (isGuest() && options_.attended) content_.scene = std::make_shared<scene::Scene>();
    setLeadingVariables();
    startGame();
}

// A save that was asked for just before the end must still be written.
Session::~Session() {
    const auto isSave = [](const Errand& errand) { return errand.order.kind == Kind::Save; };
    try {
        if (std::ranges::any_of(waiting_, isSave) || std::ranges::any_of(sent_, isSave)) {
            tick_ = link::Tick{.input = input_, .paused = true};
            exchange(Clock::now() + kLastWait);
        }
    } catch (const std::exception& error) {
        logError("{}", error.what());
    }
    settings_.keep(console_.cvars());
    endGameProcess();
}

FrameContent Session::step(const FrameInput& input) {
    const Clock::time_point deadline =
        options_.attended ? Clock::now() + kPatience : Clock::time_point::max();
    if (!hasBegun_) exchange(deadline);
    saves_.update(input.photograph);
    input_ = input.input;

    const bool inMenu = menu_.isOpen();
    const auto wishes =
        controls_.read(input.input, bindings_.layoutOf(input.input.controller, console_.cvars()), inMenu,
                       input.seconds, isShared());
    console_.runFromPlayer(wishes.commands);
    runConsole(input.commands);
    followConnection();
    runMenu(input, wishes.menu);
    followSources();

    prepareTick(input, inMenu);
    exchange(deadline);
    keepSettings(input.seconds);
    return contentFor(input);
}

void Session::rescue() {
    const uint32_t lastOrderBefore = lastOrderId_;
    if (game_ && canSave_) {
        send({.order = {Kind::Save},
              .saveName = saves_.campaign.nameFor(saves::kRescueSave),
              .onFailure = [](const std::string& cause) { logError("{}", cause); }});
        tick_ = link::Tick{.input = input_, .paused = true};
        try {
            exchange(Clock::now() + kLastWait);
        } catch (const Error& error) {
            logError("{}", error.what());
        }
    }
    const bool wasPlaying = playing_;
    endGameProcess();
    waiting_.clear();
    sent_.clear();
    if (wasPlaying && lastSavedOrder_ <= lastOrderBefore) writeRescue(points_.newest());
    saves_.store().finish();
}

// A script's `wait` is for a frame of the game, however long that takes.
void Session::runConsole(const std::string& commands) {
    console_.queueFromPlayer(commands);
    if (scriptWaits_ && game_) return;
    console_.runQueued();
    scriptWaits_ = !console_.idle();
}

void Session::runMenu(const FrameInput& input, const controls::MenuKeys& keys) {
    if (const auto failure = saves_.takeFailure(); failure && options_.attended)
        menu_.notice("The game was not saved", *failure);
    const bool settled = (hasBegun_ || !game_) && waiting_.empty() && sent_.empty() && console_.idle();
    if (options_.attended && !playing_ && settled && !menu_.isOpen())
        menu_.open(isShared() ? "together" : "home");
    content_.panel = menu_.update({.keys = keys,
                                   .pointer = input.pointer,
                                   .typed = input.typed,
                                   .controller = input.input.controller,
                                   .seconds = input.seconds,
                                   .levelRunning = playing_,
                                   .canSave = canSave_,
                                   .together = multiplayer_.view(companions_, menu_.looksForGames())});
    const bool hadBanner = std::exchange(content_.banner, menu_.banner()) != nullptr;
    if (content_.banner && !hadBanner) content_.pulses.push_back(kBannerPulse);
}

// If the game has not taken the last one, it loses no time or press of it.
void Session::prepareTick(const FrameInput& input, bool inMenu) {
    if (!game_) return;
    link::Tick tick{.seconds = input.seconds,
                    .input = input.input,
                    .window = input.window,
                    .inMenu = inMenu,
                    .paused = input.seconds <= 0 || input.away || content_.panel,
                    .wantsReport = input.wantsReport};
    if (tick_ && tick_->inMenu == inMenu) {
        tick.seconds += tick_->seconds;
        tick.input.buttons.hold(tick_->input.buttons);
    }
    tick_ = std::move(tick);
}

// Until the game has answered the newest tick. One that answers late is given the next at once, and is waited
// for again, so that it never stays a frame behind.
void Session::exchange(Clock::time_point deadline) {
    try {
        while (game_ && (game_->busy() || tick_)) {
            if (!game_->busy()) sendTick();
            if (!game_) return;
            std::optional<GameLink::Answer> answer =
                game_->receive(std::min(deadline, Clock::now() + kPatience));
            if (!answer &&
                (deadline == Clock::time_point::max() ? stopSignalled() : Clock::now() >= deadline))
                return;
            if (answer) std::visit([this](auto& message) { accept(std::move(message)); }, *answer);
        }
    } catch (const GameFailure& failure) {
        recoverFrom(failure);
    }
}

void Session::sendTick() {
    link::Tick tick = *std::exchange(tick_, std::nullopt);
    if ((!tick.paused || companions_.size() > 1) && playing_) {
        points_.play(std::min(tick.seconds, link::kLongestFrameSeconds));
        if (canSave_ && waiting_.empty() && points_.takeTurn()) send({.order = {Kind::RecoveryPoint}});
    }

    takeWaiting(tick);
    if (!game_ || game_->busy()) {  // It is starting again.
        tick_ = std::move(tick);
        return;
    }
    if (!waiting_.empty()) {
        tick_ = tick;
        tick_->orders.clear();
        tick = {.input = tick.input,
                .window = tick.window,
                .inMenu = tick.inMenu,
                .paused = true,
                .orders = std::move(tick.orders)};
    }

    if (const uint64_t revision = console_.cvars().revision();
        std::exchange(revisionSent_, revision) != revision) {
        for (const console::Cvar* variable : console_.cvars().all()) {
            const auto [sent, isNew] = settingsSent_.try_emplace(variable->name);
            if (std::exchange(sent->second, variable->text) != variable->text || isNew)
                tick.settings.insert(*sent);
        }
    }
    orderHosting(tick);
    tick.incoming = takeIncoming();
    sentPaused_ = tick.paused;
    scriptWaits_ = false;
    game_->send(tick);
}

// The game's settings become ours. From then on it is told their values, and has no say in them.
void Session::accept(const link::Ready& ready) {
    gameVariables_.clear();
    for (const link::Variable& variable : ready.variables) {
        gameVariables_.push_back(toLower(variable.name));
        if (variable.isSetting)
            console_.cvars().define(variable.name, variable.text, console::Cvar::kArchive);
    }
    settings_.applyTo(console_.cvars());
    settings_.warnOfUnusedLines();
    for (const auto& [name, order] : definitions_) waiting_.push_front({.order = order});
    if (!hasBegun_) obeyOptions();
}

void Session::accept(link::GameFrame frame) {
    sendOutgoing(frame.outgoing);
    companions_ = std::move(frame.companions);
    if (isGuest() && frame.playing && !std::exchange(hasEntered_, true)) enterHostsLevel();
    if (frame.scene) content_.scene = std::move(frame.scene);
    content_.rig = frame.rig;
    content_.grips = frame.grips;
    content_.pulses.insert(content_.pulses.end(), frame.pulses.begin(), frame.pulses.end());
    if (frame.report) content_.report = std::make_shared<link::Report>(*std::move(frame.report));
    playing_ = frame.playing;
    canSave_ = frame.canSave && allowsSaves();
    const bool goesOn = isShared() && frame.sound;
    if (frame.sound) playback_.update(*std::move(frame.sound));
    if (sentPaused_ && !goesOn) playback_.pause();

    std::vector<Errand> errands = std::exchange(sent_, {});
    if (const auto first = std::ranges::find_if(errands, &Errand::begins); first != errands.end())
        noteBeginning(*first, frame.requests);
    for (link::Request& request : frame.requests) answer(std::move(request), errands);
}

// Before the saves that the new level asks for.
void Session::noteBeginning(const Errand& errand, std::span<const link::Request> requests) {
    const auto saysItFailed = [&](const link::Request& request) {
        return request.kind == link::Request::Kind::OrderFailed && request.order == errand.order.id;
    };
    if (errand.resumes) return;
    if (std::ranges::none_of(requests, saysItFailed)) {
        saves_.campaign = errand.campaign.value();
        points_.forget();
    } else if (errand.endedLevel && points_.newest() != nullptr) {
        resume();
    }
}

void Session::keepSettings(double seconds) {
    unkeptSeconds_ += seconds;
    if (unkeptSeconds_ <= kKeepSettingsSeconds) return;
    unkeptSeconds_ = 0;
    if (const auto failure = settings_.keep(console_.cvars()); failure && options_.attended)
        menu_.notice("The settings were not saved", *failure);
}

FrameContent Session::contentFor(const FrameInput& input) {
    if (content_.scene && (content_.panel || input.covered)) content_.scene = clearedForMenu(content_.scene);
    FrameContent content = content_;
    content_.pulses.clear();
    content_.report = nullptr;

    if (content.scene && input.covered) content.scene = withoutHands(*content.scene);
    const controls::Layout layout = controls::layoutOf(input.input.controller, console_.cvars());
    content.weaponHand = layout.weaponHand;
    content.turnStick = controls::opposite(layout.moveStick);
    content.flatScreen = console_.cvars().value("vr_flat_screen") != 0;
    content.display = displaySettingsIn(console_.cvars());
    content.neverPauses = isShared();
    content.wantsPhotograph = saves_.wantsPhotograph();

    const bool silent = !game_ || (game_->busy() && game_->process().waited() > kStall);
    if (input.wantsReport && !content.report && silent) content.report = std::make_shared<link::Report>();
    if (!content.scene && !options_.serves) content.report = nullptr;
    if (content.report && game_) {
        content.serverLibrary = serverLibrary_;
        content.clientLibrary = clientLibrary_;
    }
    return content;
}

}  // namespace fl::frontend
