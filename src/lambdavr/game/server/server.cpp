#include "lambdavr/game/server/server.h"

#include <algorithm>
#include <cmath>

#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/campaign/campaign.h"
#include "lambdavr/game/server/engine/commands.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/engine/level.h"
#include "lambdavr/game/server/engine/snapshots.h"

namespace fl::server {
namespace {

constexpr double kMaxFrameSeconds = 0.25;  // After a longer stall the game has simply been paused.
constexpr int kMaxStepMs = 50;             // Longer steps would let the player pass through thin triggers.

// The library moves the player in whole milliseconds. Everything else keeps to the same steps, so that a
// lift and its rider agree, and the fraction is carried: at 120 Hz the steps are 8, 8 and 9.
int takeWholeMilliseconds(double& unsimulatedMs, double seconds) {
    constexpr double kRounding = 1e-6;
    unsimulatedMs += seconds > 0 ? std::min(seconds, kMaxFrameSeconds) * 1000 : 0;
    const double whole = std::floor(unsimulatedMs + kRounding);
    unsimulatedMs = std::max(unsimulatedMs - whole, 0.0);
    return static_cast<int>(whole);
}

}  // namespace

Server::Server(const goldsrc::FileSystem& files, goldsrc::ModelCache& models, console::Console& console)
    : bridge_(std::make_unique<Bridge>()), engine_(std::make_unique<Engine>(files, models, console)) {
    Engine& engine = *engine_;
    Game& game = engine.game;
    addCommands(engine);
    Bridge::live = &engine;
    engine.library.connect(Bridge::functions, game.globals, game.call, game.optional);
    game.call.initialise();
    bridge::fillMovementFunctions(engine.playerMovement.state(), Bridge::functions);
    engine.playerMovement.initialise();
    engine.console.runDeferred();  // The game has asked for skill.cfg.
}

Server::~Server() {
    unloadMap();
    if (engine_->game.optional.shutDown) engine_->game.optional.shutDown();
}

void Server::loadMap(std::string_view name) {
    startNewGame(*engine_, name);
    captureState(*engine_);
}

std::vector<saves::RestoredSections> Server::changeLevel(std::string_view map, const std::string& landmark,
                                                         saves::Sections levelSections) {
    std::vector<saves::RestoredSections> restored =
        server::changeLevel(*engine_, map, landmark, std::move(levelSections));
    captureState(*engine_);
    return restored;
}

saves::SavedGame Server::save(saves::Sections levelSections) {
    return saveGame(*engine_, std::move(levelSections));
}

saves::RestoredSections Server::load(const saves::SavedGame& saved) {
    saves::RestoredSections kept = loadGame(*engine_, saved);
    captureState(*engine_);
    return kept;
}

void Server::unloadMap() {
    endLevel(*engine_);
}

const goldsrc::Bsp* Server::map() const {
    return engine_->resources.map();
}

void Server::runFrame(const protocol::PlayerCommand& command, double seconds) {
    if (!map()) return;
    Engine& engine = *engine_;
    engine.game.cvars.refresh();
    if (command.impulse != 0) engine.player.sendImpulse(command.impulse);

    int remainingMs = takeWholeMilliseconds(engine.unsimulatedMs, seconds);
    for (int steps = (remainingMs + kMaxStepMs - 1) / kMaxStepMs; steps > 0; --steps) {
        const int stepMs = remainingMs / steps;
        remainingMs -= stepMs;
        engine.game.step = static_cast<float>(stepMs) / 1000;
        engine.player.run(command);
        engine.physics.run();
        throwAnyFault(engine);
    }
    engine.player.lowerHands();
    captureState(engine);
    captureHappenings(engine);
    engine.console.runDeferred();  // Last, because a command may end the level.
}

const protocol::Snapshot& Server::snapshot() const {
    return engine_->snapshot;
}

std::optional<Request> Server::takeRequest() {
    return std::exchange(engine_->request, std::nullopt);
}

void Server::placePlayer(Vec3 origin, const std::optional<Vec3>& viewAngles) {
    if (map()) engine_->player.place(origin, viewAngles);
}

std::vector<EntitySummary> Server::entities() const {
    const StringPool& strings = engine_->game.strings;
    std::vector<EntitySummary> summaries;
    for (const Edict& entity : engine_->entities.slots()) {
        if (entity.free) continue;
        const EntityVars& vars = entity.vars;
        summaries.push_back({engine_->entities.indexOf(entity), strings.at(vars.className),
                             strings.at(vars.targetName), vars.origin, vars.worldBounds, vars.health});
    }
    return summaries;
}

std::string Server::playerWeapon() const {
    return engine_->game.strings.at(engine_->entities.player().vars.viewModel);
}

std::vector<std::string> Server::unfilledSlotsReached() const {
    return {engine_->unfilledSlotsReached.begin(), engine_->unfilledSlotsReached.end()};
}

}  // namespace fl::server
