#include "lambdavr/game/client/library.h"

#include <algorithm>
#include <utility>

#include "core/base/error.h"
#include "core/base/log.h"
#include "lambdavr/game/client/bridge.h"
#include "lambdavr/game/libraries/crash.h"

namespace fl::client::inline FL_WIDTH {
namespace {

namespace button = abi::button;

struct ButtonCommand {
    uint16_t bit;
    const char* name;
};

constexpr ButtonCommand kButtonCommands[] = {
    {button::kAttack, "attack"}, {button::kAttack2, "attack2"}, {button::kJump, "jump"},
    {button::kDuck, "duck"},     {button::kUse, "use"},         {button::kReload, "reload"},
    {button::kAlt1, "alt1"},
};

constexpr uint16_t kDirectionBits = button::kForward | button::kBack | button::kMoveLeft | button::kMoveRight;

// Mods play their music and speech with these, on the server's word.
constexpr std::string_view kSoundCommands[] = {"cd",    "mp3", "play",      "playvol",
                                               "speak", "spk", "soundfade", "stopsound"};

}  // namespace

struct Library::Tables : libraries::Shared {
    Tables() {
        bridge::fillHudFunctions(engine);
        bridge::fillSystemFunctions(engine);
        bridge::fillWorldFunctions(engine);
        bridge::fillStudioFunctions(studio);
        bridge::fillEventFunctions(events);
        bridge::fillEffectFunctions(effects);
        bridge::fillTriangleFunctions(triangles);
        abi::makeAllInert(demos.isRecording, demos.isPlaying, demos.isTiming, demos.write);
        for (auto& slot : unusable) slot = [] { return bridge::reportUnfilled("NetAPI or VoiceTweak"), 0; };
        engine.triangles = &triangles;
        engine.effects = &effects;
        engine.events = &events;
        engine.demos = &demos;
        engine.network = engine.voice = &unusable;
        engine.eventIndex = events.eventIndex;
        engine.playEvent = events.playEvent;
        engine.animateWeapon = events.animateWeapon;
        studio.model = engine.model;
        studio.viewModel = engine.viewModel;
        studio.findCvar = engine.findCvar;
        FL_ASSERT(abi::isFull(engine) && abi::isFull(effects) && abi::isFull(studio));

        move.settings = &settings;
        bridge::fillMovementFunctions(move, engine);
    }

    abi::ClientEngineFunctions engine{};
    abi::EffectFunctions effects{};
    abi::EventFunctions events{};
    abi::TriangleFunctions triangles{};
    abi::DemoFunctions demos{};
    abi::StudioFunctions studio{};
    std::array<abi::Function<int()>, 11>
        unusable{};  // Stands for the tables of the network and of voice chat.
    abi::MoveSettings settings{};
    abi::PlayerMove move{};

    abi::ClientFunctions::ShowEntity show = [](abi::ClientEntity* entity) -> abi::Bool {
        bridge::session().level->drawer.addLoose(*entity);
        return true;
    };
    abi::ClientFunctions::PlayBounce bounce = [](abi::TempEntity* temp, float damping) {
        bridge::fx().temps.playBounce(*temp, damping);
    };
};

void bridge::reportUnfilled(const char* name) {
    if (session().library.unfilledSlotsReached.insert(name).second)
        logWarning("the game's client called the engine function {}, which lambdavr does not provide", name);
}

Library::Library(Session& session) : cvars(session.console.cvars()), session_(session) {}

Library::~Library() {
    if (!code_) return;
    libraries::finishDespiteCrash([this] { callIfPresent(call.stop); });
    for (const auto& [name, handler] : commands_) session_.console.removeCommand(name);
    code_.reset();
    bridge::live = nullptr;
}

void Library::findExports(const Path& path) {
    const auto find = [&]<typename Function>(Function& function, const char* name) {
        function = code_->find<Function>(name);
    };
    find(call.connect, "Initialize");
    if (call.connect == nullptr)
        fail("{} is not a game's client library: it does not export Initialize", path.string());
    find(call.start, "HUD_Init");
    find(call.connectStudio, "HUD_GetStudioModelInterface");
    find(call.stop, "HUD_Shutdown");
    find(call.startLevel, "HUD_VidInit");
    find(call.startMovement, "HUD_PlayerMoveInit");
    find(call.beginFrame, "HUD_Frame");
    find(call.makeCommand, "CL_CreateMove");
    find(call.think, "HUD_UpdateClientData");
    find(call.notePlayer, "HUD_ProcessPlayerState");
    find(call.predictWeapons, "HUD_PostRunCmd");
    find(call.shouldShow, "HUD_AddEntity");
    find(call.addEntities, "HUD_CreateEntities");
    find(call.studioEvent, "HUD_StudioEvent");
    find(call.moveTempEntities, "HUD_TempEntUpdate");
    find(call.placeView, "V_CalcRefdef");
    find(call.drawSolidTriangles, "HUD_DrawNormalTriangles");
    find(call.drawBlendedTriangles, "HUD_DrawTransparentTriangles");
    find(call.drawHud, "HUD_Redraw");
    find(call.direct, "HUD_DirectorMessage");
}

void Library::load(const Path& path) {
    FL_ASSERT(bridge::live == nullptr);
    code_.emplace(path, session_.files);
    findExports(path);
    bridge::live = &session_;
    tables_ = std::make_unique<Tables>();
    if (!call.connect(&tables_->engine, abi::kClientInterfaceVersion)) {
        call = {};
        fail("{} does not have interface version {}: use a library for Half-Life 1.1 or later", path.string(),
             abi::kClientInterfaceVersion);
    }
    // Half-Life tells Steam's friends list what is being played.
    addCommand("richpresence_gamemode", [] {});
    addCommand("richpresence_update", [] {});
    callIfPresent(call.startMovement, &tables_->move);
    callIfPresent(call.start);
    abi::Pointer<const abi::StudioRenderer> renderer = nullptr;
    callIfPresent(call.connectStudio, abi::kStudioInterfaceVersion, &renderer, &tables_->studio);
    studio.renderer = renderer;
}

void Library::finishCommand(protocol::PlayerCommand& command, float seconds) {
    viewAngles = command.viewAngles;
    uint16_t unhandled = kDirectionBits;
    for (const auto& [bit, name] : kButtonCommands) {
        const bool held = (command.buttons & bit) != 0;
        const auto handler = commands_.find(std::string(held ? "+" : "-") + name);
        if (handler == commands_.end()) {
            unhandled |= bit;
        } else if (held != ((heldButtons_ & bit) != 0)) {
            run(handler->second, console::commandOf({handler->first, "1"}));  // The number stands for a key.
        }
    }
    heldButtons_ = command.buttons;

    callIfPresent(call.beginFrame, seconds);
    abi::HudData data{session_.player.origin, viewAngles, session_.player.clientData.weapons,
                      session_.player.clientData.fov};
    callIfPresent(call.think, &data, session_.fx.world.time);
    if (call.makeCommand != nullptr) {
        lastCommand_ = {};
        call.makeCommand(seconds, &lastCommand_, true);
        command.buttons =
            static_cast<uint16_t>((lastCommand_.buttons & ~kDirectionBits) | (command.buttons & unhandled));
        if (lastCommand_.impulse != 0) command.impulse = lastCommand_.impulse;
    }
    viewAngles = command.viewAngles;
    sendServerCommands();
}

void Library::notePlayers() {
    effects::ClientWorld& world = session_.fx.world;
    for (int slot = 1; world.isPlayer(slot); ++slot) {
        abi::ClientEntity& player = *world.entity(slot);
        const abi::EntityState received = player.current;
        if (&player == &world.self() || world.isPresent(player))
            callIfPresent(call.notePlayer, &player.current, &received);
    }
    if (!std::exchange(weaponsPrepared_, true)) prepareWeapons();
}

// The SDK sets up what its events need as it first predicts a weapon. So it predicts once, with none in hand.
void Library::prepareWeapons() {
    abi::Cvar& predicts = *cvars.find("cl_lw");
    const float usual = std::exchange(predicts.value, 1.0f);
    abi::PredictedState from{};
    abi::PredictedState to{};
    callIfPresent(call.predictWeapons, &from, &to, &lastCommand_, false, session_.fx.world.time, 0);
    predicts.value = usual;
}

void Library::hearServer(const auto& handle) {
    hearsServer_ = true;
    handle();
    hearsServer_ = false;
}

void Library::deliver(const std::string& message, std::span<const uint8_t> bytes) {
    const auto handler = messageHandlers.find(toLower(message));
    if (handler == messageHandlers.end()) return;
    const libraries::SharedPtr<char> copy = libraries::sharedCopy(asText(std::as_bytes(bytes)));
    hearServer([&] { handler->second(message.c_str(), static_cast<int>(bytes.size()), copy.get()); });
}

void Library::direct(std::span<const uint8_t> bytes) {
    if (bytes.size() < 2) return;
    libraries::SharedVector<uint8_t> copy(bytes.begin() + 1, bytes.end());  // The first byte is the length.
    hearServer([&] { callIfPresent(call.direct, static_cast<int>(copy.size()), copy.data()); });
}

void Library::playEvent(const std::string& name, abi::EventArguments arguments) {
    const auto handler = eventHandlers.find(goldsrc::canonicalName(name));
    if (handler != eventHandlers.end()) hearServer([&] { handler->second(&arguments); });
}

void Library::placeView() {
    if (call.placeView == nullptr) return;
    const protocol::PlayerState& player = session_.player;
    const effects::ClientWorld& world = session_.fx.world;
    const IVec2 size = session_.overlay.size();
    tables_->settings.gravity = world.gravity;
    abi::ViewParameters view{.frameSeconds = world.frameSeconds,
                             .time = world.time,
                             .onGround = player.groundEntity >= 0,
                             .waterLevel = player.clientData.waterLevel,
                             .playerVelocity = player.clientData.velocity,
                             .playerOrigin = player.origin,
                             .viewOffset = player.viewOffset,
                             .playerAngles = player.viewAngles,
                             .health = static_cast<int>(player.clientData.health),
                             .viewSize = 120,
                             .punchAngles = player.clientData.punchAngles,
                             .maxClients = session_.maxClients(),
                             .viewEntity = player.viewEntity,
                             .playerIndex = player.index - 1,
                             .maxEntities = abi::kMaxEntities,
                             .hardware = true,
                             .command = &lastCommand_,
                             .settings = &tables_->settings,
                             .viewport = {0, 0, size.x, size.y}};
    call.placeView(&view);
}

// A library that predicts draws the egon's beam here, along what it takes for the view.
void Library::addEntities() {
    const Vec3 usual = std::exchange(viewAngles, session_.prediction.aim().value_or(viewAngles));
    callIfPresent(call.addEntities);
    viewAngles = usual;
}

bool Library::moveTempEntities() {
    if (call.moveTempEntities == nullptr) return false;
    effects::Effects& fx = session_.fx;
    call.moveTempEntities(fx.world.frameSeconds, fx.world.time, fx.world.gravity, &fx.temps.free,
                          &fx.temps.active, tables_->show, tables_->bounce);
    return true;
}

void Library::run(abi::Function<void()> handler, const console::Command& command) {
    console::Command outer = std::exchange(currentCommand, command);
    handler();
    currentCommand = std::move(outer);
}

bool Library::offerToConsole(const std::string& name) {
    return session_.console.addCommand(
        name, [this, name](const console::Command& command) { run(commands_.at(name), command); });
}

// A name that is taken, as `impulse` is by the server, stays with its owner.
bool Library::addCommand(std::string_view name, abi::Function<void()> handler) {
    const std::string key = toLower(name);
    if (handler == nullptr || !offerToConsole(key)) return false;
    commands_[key] = handler;
    return true;
}

bool Library::maySet(std::string_view variable) const {
    using console::Cvar;
    const Cvar* found = session_.console.cvars().find(variable);
    return !session_.company.isGuest ||
           (found != nullptr && (found->flags & (Cvar::kFromClientLibrary | Cvar::kArchive |
                                                 Cvar::kUserInfo)) == Cvar::kFromClientLibrary);
}

// A library may keep a message's text and pass it on later, so a guest never trusts it with the console.
void Library::queueClientCommand(std::string_view text) {
    for (console::Command& command : console::parseCommands(text)) {
        const std::string name = toLower(command[0]);
        const bool isOwn = commands_.contains(name);
        if (!session_.company.isGuest || std::ranges::count(kSoundCommands, name) != 0 ||
            (isOwn && !hearsServer_)) {
            session_.console.queue(std::move(command));
        } else if (!isOwn) {
            serverCommands_.push_back(std::move(command));
        }
    }
}

void Library::queueServerCommand(std::string_view text) {
    for (console::Command& command : console::parseCommands(text))
        serverCommands_.push_back(std::move(command));
}

// The console passes what it does not know to the server. A library often has a command of the same name,
// which steps aside meanwhile.
void Library::sendServerCommands() {
    for (console::Command& command : std::exchange(serverCommands_, {})) {
        if (session_.company.isGuest) {
            command.words.insert(command.words.begin(), "cmd");
            session_.console.run(console::commandOf(std::move(command.words)));
            continue;
        }
        const std::string name = toLower(command[0]);
        const bool shadowed = commands_.contains(name);
        if (shadowed) session_.console.removeCommand(name);
        session_.console.run(fl::format("\"{}\" {}", command[0], command.argumentText));
        if (shadowed) offerToConsole(name);
    }
}

}  // namespace fl::client::inline FL_WIDTH
