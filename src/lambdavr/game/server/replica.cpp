#include "lambdavr/game/server/replica.h"

#include <algorithm>
#include <cstring>

#include "core/base/error.h"
#include "lambdavr/game/server/bridge/bridge.h"
#include "lambdavr/game/server/caps_slot.h"
#include "lambdavr/game/server/engine/level.h"
#include "lambdavr/game/server/guest_commands.h"
#include "lambdavr/game/server/guest_states.h"
#include "lambdavr/game/server/parts.h"
#include "lambdavr/game/server/players/move_state.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr const char* kMisfit = "the host's list of models does not fit it";

bool isPusher(const abi::EntityState& state) {
    return state.type == abi::EntityState::kNormal && state.moveType == MoveType::Push;
}

class LibraryReplica final : public Replica {
public:
    LibraryReplica(const goldsrc::FileSystem& files, goldsrc::ModelCache& models, console::Console& console)
        : ownEngine_(std::make_unique<Engine>(files, models, console)) {
        bridge_.connect(engine_);
        game_.call.initialise();
        engine_.playerMovement.initialise();
        engine_.capsSlot = findCapsSlot(engine_);
        game_.isReplica = true;
    }

    protocol::LibraryIdentity library() const override { return identityOfLibrary(engine_); }

    void enter(protocol::LevelInfo& level) override {
        leave();
        const std::string file = mapFileOf(checkedMapName(level.mapName));
        if (!engine_.files.exists(file)) fail("the host is playing {}, which the guest does not have", file);
        const LoadedMap map = loadMap(engine_, level.mapName);
        if (map.bsp().checksum != level.mapChecksum)
            fail("the guest's {} is not the same as the host's", file);
        beginLevel(engine_, map);
        game_.rules = level.rules;
        level.mapFile = engine_.resources.info().mapFile;
        const std::vector<std::string>& brushes = engine_.resources.info().models;
        if (std::ranges::mismatch(brushes, level.models).in1 != brushes.end()) game_.raiseFault(kMisfit);
        engine_.replicaTraits.assign(abi::kMaxEntities, {});
        learn(level);
        engine_.models.dropUnused();
    }

    void learn(const protocol::LevelInfo& grown) override {
        Resources& resources = engine_.resources;
        for (size_t index = resources.info().models.size(); index < grown.models.size(); ++index) {
            if (std::cmp_not_equal(resources.modelIndex(grown.models[index]), index))
                game_.raiseFault(kMisfit);
        }
        for (size_t index = classNames_.size(); index < grown.classes.size(); ++index)
            classNames_.push_back(game_.intern(grown.classes[index]));
        throwAnyFault(engine_);
    }

    void leave() override {
        endLevel(engine_);
        acting_.reset();
        classNames_.clear();
        shown_.clear();
    }

    void seat(int slot) override {
        engine_.outbox.stopListening(std::exchange(slot_, slot));
        engine_.outbox.listen(slot);
        acting_.emplace(engine_.entities, slot);
        engine_.entities.createAt(slot).vars.solid = Solid::SlideBox;
        engine_.player().joinReplica();
    }

    void setRules(const protocol::MoveRules& rules) override {
        abi::MoveSettings& settings = game_.cvars.movement;
        std::memcpy(static_cast<void*>(&settings), rules.settings.data(), sizeof rules.settings);
        settings.footsteps = rules.footsteps;
        char* info = engine_.player().physicsInfo;
        info[rules.physicsInfo.copy(info, abi::kInfoBytes - 1)] = '\0';
    }

    void show(std::span<const abi::EntityState> states, std::span<const protocol::Traits> traits,
              double time) override {
        const auto seconds = static_cast<float>(time - std::exchange(game_.time, time));
        game_.uptime += std::max(seconds, 0.0f);
        for (const int index : shown_) {
            if (!std::ranges::binary_search(states, index, {}, &abi::EntityState::index))
                hide(engine_.entities[index]);
        }
        shown_.clear();
        for (size_t place = 0; place < states.size(); ++place) {
            if (states[place].index == slot_) continue;
            shown_.push_back(states[place].index);
            mirror(states[place], traits[place], seconds);
        }
    }

    void movePushers(std::span<const abi::EntityState> states) override {
        for (const abi::EntityState& state : states) {
            Edict& entity = engine_.entities[state.index];
            if (isPusher(state) && isLive(&entity) && entity.vars.moveType == MoveType::Push &&
                state.index != slot_)
                engine_.pushers.place(entity, {state.origin, state.angles}, self());
        }
    }

    float takeTurnDegrees() override {
        const std::optional<protocol::ForcedTurn> turn = engine_.player().takeForcedTurn();
        return turn ? turn->angles.y : 0;
    }

    void run(const protocol::NumberedCommand& command, Run run) override {
        EntityVars& vars = self().vars;
        const std::pair footsteps(vars.stepSoundMs, vars.stepLeft);
        engine_.playerMovement.state().firstRun = run == Run::First;
        commands_.run(command);

        protocol::Happenings made = engine_.outbox.take(slot_);
        if (run == Run::First) {
            std::ranges::move(made.sounds, std::back_inserter(sounds_));
        } else {
            std::tie(vars.stepSoundMs, vars.stepLeft) = footsteps;
        }
    }

    std::vector<protocol::Sound> takeSounds() override { return std::exchange(sounds_, {}); }

    protocol::MoveState moveState() override { return moveStateOf(engine_.player(), engine_.entities); }

    bool canAdopt(const protocol::MoveState& state) const override {
        return state.carrier == 0 || std::ranges::binary_search(shown_, state.carrier);
    }

    void adopt(const protocol::MoveState& state) override {
        server::adopt(state, engine_.player(), engine_.entities);
        engine_.contacts.resize(self(), engine_.playerMovement.boxOf(engine_.playerMovement.hullInUse()));
    }

    void describe(protocol::PlayerState& player) override {
        EntityVars& vars = self().vars;
        abi::ClientData& data = player.clientData;
        player.origin = data.origin = tamed(vars.origin);
        player.viewOffset = data.viewOffset = tamed(vars.viewOffset);
        player.groundEntity = moveState().ground;
        data.velocity = tamed(vars.velocity);
        data.punchAngles = tamed(vars.punchAngles);
        data.flags = vars.flags;
        data.waterLevel = vars.waterLevel;
        data.waterType = vars.waterType;
        data.inDuck = vars.inDuck;
        std::ranges::copy(engine_.player().physicsInfo, data.physicsInfo);
        vars.viewModel =
            data.viewModel != 0 ? engine_.entities.world().vars.model : 0;  // Only whether there is one.
    }

    Arms& arms() override { return *arms_; }
    Walker& walker() override { return *walker_; }

private:
    Edict& self() { return engine_.entities.player(); }

    void hide(Edict& entity) {
        entity.vars = {.edict = &entity};
        engine_.replicaTraits[engine_.entities.indexOf(entity)] = {};
        engine_.contacts.link(entity);
    }

    void mirror(const abi::EntityState& state, const protocol::Traits& traits, float seconds) {
        Edict& entity = engine_.entities[state.index];
        if (entity.free) engine_.entities.createAt(state.index);
        if (state.type != abi::EntityState::kNormal) return hide(entity);

        EntityVars& vars = entity.vars;
        const bool goesOn = std::exchange(entity.serial, traits.serial) == traits.serial &&
                            vars.moveType == MoveType::Push &&
                            (state.effects & abi::effect::kNoInterpolation) == 0;
        if (isPusher(state) && goesOn) {
            if (seconds > 0) vars.velocity = (state.origin - vars.origin) / seconds;
            engine_.pushers.place(entity, {state.origin, state.angles}, self());
        }
        engine_.replicaTraits[state.index] = traits;
        vars.className =
            std::cmp_less(traits.className, classNames_.size()) ? classNames_[traits.className] : 0;
        vars.flags = traits.flags;
        vars.life = traits.dead != 0 ? abi::Life::Dead : abi::Life::Alive;
        vars.moveDirection = traits.conveyor;
        vars.speed = 1;

        vars.origin = state.origin;
        vars.angles = state.angles;
        vars.modelIndex = state.modelIndex;
        vars.solid = static_cast<Solid>(state.solid);
        vars.moveType = state.moveType;
        vars.skin = state.skin;
        vars.effects = state.effects;
        vars.renderMode = state.renderMode;
        vars.sequence = state.sequence;
        vars.frame = state.frame;
        vars.user = state.user;
        std::ranges::copy(state.controllers, vars.controllers);
        std::copy_n(state.blending, std::size(vars.blending), vars.blending);
        vars.owner = state.owner == slot_ ? &self() : nullptr;
        vars.aimEntity = state.aimEntity == slot_ ? &self() : nullptr;
        engine_.contacts.resize(entity, state.bounds);
    }

    Bridge bridge_;  // First, as a library may call it while it is unloaded.
    std::unique_ptr<Engine> ownEngine_;
    Engine& engine_ = *ownEngine_;
    Game& game_ = engine_.game;
    std::unique_ptr<Arms> arms_ = makeArms(engine_);
    std::unique_ptr<Walker> walker_ = makeWalker(engine_);
    GuestCommands commands_{engine_, *walker_, *arms_};

    int slot_ = protocol::kPlayerIndex;
    std::optional<Acting> acting_;
    std::vector<abi::StringOffset> classNames_;
    std::vector<int> shown_;  // Rising.
    std::vector<protocol::Sound> sounds_;
};

}  // namespace

std::unique_ptr<Replica> makeReplicaOfWidth(const goldsrc::FileSystem& files, goldsrc::ModelCache& models,
                                            console::Console& console) {
    return std::make_unique<LibraryReplica>(files, models, console);
}

}  // namespace fl::server::inline FL_WIDTH
