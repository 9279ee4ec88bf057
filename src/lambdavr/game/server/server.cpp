#include "lambdavr/game/server/server.h"

#include "lambdavr/game/libraries/crash.h"
#include "lambdavr/game/protocol/whole_ms.h"
#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/caps_slot.h"
#include "lambdavr/game/server/engine/commands.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/engine/level.h"
#include "lambdavr/game/server/engine/snapshots.h"
#include "lambdavr/game/server/parts.h"
#include "lambdavr/game/server/party/frame.h"
#include "lambdavr/game/server/party/journey.h"
#include "lambdavr/game/server/party/orders.h"
#include "lambdavr/game/server/party/seats.h"

namespace fl::server::inline FL_WIDTH {
namespace {

class LibraryServer final : public Server {
public:
    LibraryServer(const goldsrc::FileSystem& files, goldsrc::ModelCache& models, console::Console& console)
        : engine_(std::make_unique<Engine>(files, models, console)) {
        Engine& engine = *engine_;
        Game& game = engine.game;
        addCommands(engine);
        addPartyCommands(engine);
        bridge_.connect(engine);
        game.call.initialise();
        engine.playerMovement.initialise();
        engine.capsSlot = findCapsSlot(engine);
        engine.console.runDeferred();  // The game has asked for skill.cfg.
    }

    ~LibraryServer() override {
        libraries::finishDespiteCrash([this] { endLevel(*engine_); });
        libraries::finishDespiteCrash([this] {
            if (engine_->game.optional.shutDown) engine_->game.optional.shutDown();
        });
    }

    void loadMap(std::string_view name) override {
        startGameTogether(*engine_, name);
        captureState(*engine_);
    }

    std::vector<saves::RestoredSections> changeLevel(std::string_view map, const std::string& landmark,
                                                     saves::Sections levelSections) override {
        std::vector<saves::RestoredSections> restored =
            changeLevelTogether(*engine_, map, landmark, std::move(levelSections));
        captureState(*engine_);
        return restored;
    }

    saves::SavedGame save(saves::Sections levelSections) override {
        return saveTogether(*engine_, std::move(levelSections));
    }

    saves::RestoredSections load(const saves::SavedGame& saved) override {
        saves::RestoredSections kept = loadTogether(*engine_, saved);
        captureState(*engine_);
        return kept;
    }

    void unloadMap() override { endLevel(*engine_); }

    const goldsrc::Bsp* map() const override { return engine_->resources.map(); }

    void runFrame(const protocol::PlayerCommand& command, double seconds) override {
        if (!map()) return;
        Engine& engine = *engine_;
        engine.game.cvars.refresh();
        if (command.impulse != 0) engine.player().sendImpulse(command.impulse);

        protocol::forEachStep(engine.unsimulatedMs, isAnybodyPlaying(engine) ? seconds : 0, [&](int ms) {
            engine.game.step = static_cast<float>(ms) / 1000;
            beginPartyStep(engine);
            if (engine.player().seat == Seat::Own) engine.player().run(command);
            engine.physics.run();
            throwAnyFault(engine);
        });
        endPartyFrame(engine);
        if (engine.game.rules != protocol::Rules::Alone) engine.history.record();
        if (engine.player().seat == Seat::Own) engine.player().lowerHands();
        captureState(engine);
        captureHappenings(engine);
        engine.console.runDeferred();  // Last, because a command may end the level.
    }

    const protocol::Snapshot& snapshot() const override { return engine_->snapshot; }

    std::optional<Request> takeRequest() override { return std::exchange(engine_->request, std::nullopt); }

    void placePlayer(Vec3 origin, const std::optional<Vec3>& viewAngles) override {
        if (map()) engine_->player().place(origin, viewAngles);
    }

    std::vector<EntitySummary> entities() const override {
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

    std::string playerWeapon() const override {
        return engine_->game.strings.at(engine_->entities.player().vars.viewModel);
    }

    std::vector<std::string> unfilledSlotsReached() const override {
        return {engine_->unfilledSlotsReached.begin(), engine_->unfilledSlotsReached.end()};
    }

    void host(const protocol::Hosting& hosting) override { setHosting(*engine_, hosting); }

    Guests& guests() override { return *guests_; }
    Arms& arms() override { return *arms_; }
    Walker& walker() override { return *walker_; }

private:
    Bridge bridge_;  // First, as a library may call it while it is unloaded.
    std::unique_ptr<Engine> engine_;
    std::unique_ptr<Arms> arms_ = makeArms(*engine_);
    std::unique_ptr<Walker> walker_ = makeWalker(*engine_);
    std::unique_ptr<Guests> guests_ = makeGuests(*engine_, *walker_, *arms_);
};

}  // namespace

std::unique_ptr<Server> makeServerOfWidth(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                          console::Console& console) {
    return std::make_unique<LibraryServer>(files, models, console);
}

}  // namespace fl::server::inline FL_WIDTH
