// Starting the game process, and going on when it has failed.
#include <algorithm>
#include <cmath>

#include "core/base/error.h"
#include "core/base/log.h"
#include "core/base/parse.h"
#include "lambdavr/frontend/multiplayer.h"
#include "lambdavr/frontend/session.h"

namespace fl::frontend {
namespace {

using link::Activity;

constexpr int kClientFailuresBorne = 1;
constexpr std::chrono::seconds kBetweenServerFailures{60};  // A server that fails more often gives up.

// A library in the home folder can stand in for ours.
bool isOurs(const Path& library) {
    return library.empty() || library.native().starts_with((builtInData() / "").native());
}

std::string describe(const GameFailure& failure) {
    if (failure.kind == GameFailure::Kind::Refusal) return failure.cause;
    switch (failure.activity) {
        case Activity::Server: return "the game's server " + failure.cause;
        case Activity::Client: return "the game's client " + failure.cause;
        case Activity::RecoveryPoint: return "while it was being saved, the game " + failure.cause;
        default: return "the game " + failure.cause;
    }
}

}  // namespace

void Session::startGame() {
    const bool withClient = !options_.serves && clientFailures_ <= kClientFailuresBorne;
    serverLibrary_ = files_.serverLibrary();
    clientLibrary_ = withClient ? files_.clientLibrary().value_or(Path()) : Path();
    const std::string& game = files_.game().folder;
    const bool allowed = std::ranges::count(split(console_.cvars().text(kUnconfinedGames), '/'), game) != 0;
    game_.emplace(
        files_, link::Start{.sources = files_.sources(),
                            .mayRunUnconfined = allowed || (isOurs(serverLibrary_) && isOurs(clientLibrary_)),
                            .withClientLibrary = withClient,
                            .glanceDegrees = options_.diagnostics.yawDegrees,
                            .role = role_});
    settingsSent_.clear();
    revisionSent_.reset();
}

// Guests stay, for the next one.
void Session::endGameProcess() {
    game_.reset();
    playing_ = canSave_ = false;
    companions_.clear();
    if (Hosting* hosting = multiplayer_.hosting()) hosting->setGameHosts(false);
}

void Session::recoverFrom(const GameFailure& failure) {
    const bool wasPlaying = playing_;
    endGameProcess();
    tick_.reset();
    waiting_.clear();
    sent_.clear();
    playback_.stop();
    if (!content_.scene) content_.scene = std::make_shared<scene::Scene>();
    if (failure.kind == GameFailure::Kind::Unconfined) return askToRunUnconfined(failure.cause);
    if (isGuest()) return partFromHost(describe(failure));

    const saves::RecoveryPoints::Point* point = points_.chooseAfterFailure();
    writeRescue(point);
    const std::optional<Clock::time_point> before = std::exchange(lastFailure_, Clock::now());
    const bool serverGoesOn =
        options_.serves && wasPlaying && (!before || Clock::now() - *before > kBetweenServerFailures);
    if (!options_.attended && !serverGoesOn) throw Error(describe(failure));
    logError("{}", describe(failure));
    if (failure.activity == Activity::RecoveryPoint) points_.makeNoMore();
    if (serverGoesOn) return goOn();

    std::string text = describe(failure) + ". The log has the details.";
    if (failure.activity == Activity::Client && ++clientFailures_ > kClientFailuresBorne) {
        logWarning("the game's client library keeps failing: playing on without it");
        text +=
            " That has happened before, so the game will go on without its client library, which draws the "
            "HUD and some effects.";
    } else if (failure.activity == Activity::RecoveryPoint) {
        text += " No more recovery points will be made, so save by hand if you can.";
    }
    if (point != nullptr)
        text += fl::format(" You can go on from {} s earlier.", std::ceil(point->playSeconds));
    menu_.ask(
        "The game has stopped", text, point != nullptr ? "Go on" : "Try again", [this] { goOn(); }, true);
}

void Session::askToRunUnconfined(const std::string& cause) {
    const std::string& game = files_.game().folder;
    const std::string problem = fl::format("this system cannot confine a game ({})", cause);
    if (!options_.attended)
        fail("{}: if you trust {} with all your files, start it with +{} {}", problem, game, kUnconfinedGames,
             game);
    logWarning("{}", problem);
    const auto agree = [this, game] {
        const std::string others = console_.cvars().text(kUnconfinedGames);
        console_.cvars().set(kUnconfinedGames, others.empty() ? game : others + '/' + game);
        goOn();
    };
    menu_.ask(
        fl::format("Trust {}?", files_.game().title),
        problem + ". Its code could then do all that you can on this machine, and reach all your files.",
        "Run it", agree, false);
}

void Session::resume() {
    send({.order = {Kind::Load}, .onFailure = noticeOf("The game cannot go on"), .resumes = true});
    points_.rewind();
}

void Session::goOn() {
    if (points_.newest() != nullptr) {
        resume();
    } else if (lastBeginning_) {
        Errand again = *lastBeginning_;
        again.onFailure = noticeOf("The game cannot go on");
        send(std::move(again));
    } else {
        startGame();
    }
    if (!lastBeginning_ || lastBeginning_->order.kind != Kind::ShowScenery || points_.newest() != nullptr)
        menu_.close();
}

void Session::writeRescue(const saves::RecoveryPoints::Point* point) {
    if (point == nullptr) return;
    try {
        saves_.writeForPlayer(saves_.campaign.nameFor(saves::kRescueSave), point->game);
        saves_.store().finish();  // Before the menu lists the saves.
    } catch (const Error& error) {
        logError("the game was not saved: {}", error.what());
    }
}

}  // namespace fl::frontend
