#include "lambdavr/game/client/session.h"

#include <algorithm>
#include <utility>

#include "core/base/log.h"
#include "goldsrc/abi/slots.h"
#include "goldsrc/abi/temp_entity_kinds.h"
#include "lambdavr/game/client/effects/message_reader.h"
#include "lambdavr/game/client/effects/messages.h"
#include "lambdavr/game/client/effects/recipes.h"
#include "lambdavr/game/client/entities/entity_effects.h"
#include "lambdavr/game/client/hud/fade.h"
#include "lambdavr/game/client/name_tags.h"

namespace fl::client::inline FL_WIDTH {
namespace {

constexpr size_t kMaxEvents = 1024;

}  // namespace

Session::Session(const goldsrc::FileSystem& fileSystem, goldsrc::ModelCache& modelCache,
                 console::Console& commands)
    : files(fileSystem),
      cache(modelCache),
      console(commands),
      fx(files, cache),
      overlay(files, fx.world, console.cvars()),
      triangles(fx.world),
      library(*this),
      drawsViewModel_(console.cvars().define("r_drawviewmodel", "1")),
      castsShadows_(console.cvars().define("vr_shadows", "1", console::Cvar::kArchive)),
      showsNames_(console.cvars().define("vr_friend_names", "1", console::Cvar::kArchive)) {
    // The server defines these too, if there is one.
    console.cvars().define("r_decals", "4096");
    console.cvars().define("sv_gravity", "800");
    console.cvars().define("cl_lw", "0");
}

void Session::leaveLevel() {
    fx.clearLevel();
    overlay.clearLevel();
    viewModel = {};
    events.clear();
    level.reset();
}

void Session::enterLevel(const protocol::Snapshot& snapshot) {
    LevelAssets assets(cache);
    assets.update(snapshot);
    const goldsrc::Bsp& map = assets.shared()->world();
    overlay.titles.alphabet.encode(
        map.entityText);  // The library asks for letters' widths only once a level.
    level = std::make_unique<Level>(Level{snapshot.level, map.name, std::move(assets),
                                          EntityDrawer(map, fx, library.call, library.studio)});
}

void Session::receive(const protocol::Snapshot& snapshot) {
    level->info = snapshot.level;
    level->assets.update(snapshot);
    player = snapshot.player;
    player.clientData.physicsInfo[abi::kInfoBytes - 1] = '\0';
    company.roster.follow(snapshot.members);
    effects::ClientWorld& world = fx.world;
    world.models.extendLevel(level->assets.byIndex());
    world.receive(snapshot);
    world.head = view.head.position;
    world.gravity = console.cvars().value("sv_gravity");
    lightStyles = lightStylesAt(snapshot.lightStyles, snapshot.time + snapshot.unsimulatedTime);
    viewModel.entity.index = viewModel.entity.current.index = player.index;
    viewModel.hold(world.models.byIndex(player.clientData.viewModel), player.clientData.weaponAnimation,
                   world.time);

    fx.decals.setLimit(
        static_cast<size_t>(std::clamp<float>(console.cvars().value("r_decals"), 0, effects::kMaxDecals)));
    const std::vector<protocol::StaticDecal>& decals = level->info->staticDecals;
    while (level->staticDecalCount < decals.size()) fx.decals.placeStatic(decals[level->staticDecalCount++]);
}

void Session::startShowing() {
    for (const auto& [record, offset] : std::exchange(recalledDecals, {})) {
        if (offset) {
            fx.decals.carryOver(record, *offset);
        } else {
            fx.decals.restore(record);
        }
    }
    if (console.cvars().value("v_dark") != 0) {
        overlay.fade = hud::openingFade(overlay.titles.find("GAMETITLE"), fx.world.time);
        console.cvars().set("v_dark", "0");
    }
}

void Session::build(const protocol::Snapshot& snapshot, const scene::Mouths& mouths, scene::Scene& scene) {
    if (level && !shows(snapshot)) leaveLevel();
    if (!snapshot.level) return;
    const bool entering = !level;
    if (entering) enterLevel(snapshot);
    receive(snapshot);
    if (entering) startShowing();
    if (overlay.fitTo(view) || entering) callIfPresent(library.call.startLevel);

    scene.assets = level->assets.shared();
    scene.time = snapshot.time + snapshot.unsimulatedTime;
    scene.lightStyles = lightStyles;
    library.notePlayers();
    playHappenings(snapshot.happenings);
    drawThings({snapshot, mouths, scene, view, company, castsShadows_.value != 0});
    if (level->info->rules == protocol::Rules::Coop && showsNames_.value != 0) drawNames(snapshot, scene);
    scene.decals = fx.decals.pieces();
    scene.fog = level->fog.exists() ? level->fog : fogOfLiquidAt(fx, view.head.position);
    drawHud(snapshot, scene);

    level->assets.include(fx.world.models.own());
    scene.assets = level->assets.shared();
    library.sendServerCommands();
}

void Session::playHappenings(const protocol::Happenings& happenings) {
    for (const protocol::Message& message : happenings.messages) playMessage(message);
    for (const protocol::Event& event : happenings.events) queueEvent(event);
    playDueEvents();
    for (const protocol::ParticleBurst& burst : happenings.particles)
        effects::particlePuff(fx, burst.origin, burst.direction, burst.paletteIndex, burst.count);
    for (const protocol::Text& text : happenings.texts) {
        if (text.target == abi::PrintTarget::Centre) overlay.printCentred(text.text);
    }
    for (const std::string& command : happenings.commands) console.queue(command);
}

void Session::playMessage(const protocol::Message& message) {
    const std::span<const uint8_t> bytes = message.bytes;
    const std::vector<protocol::MessageType>& types = level->info->messageTypes;
    if (const auto place = static_cast<size_t>(message.type - abi::message::kFirstUser);
        place < types.size()) {
        if (types[place].name == "ScreenFade") overlay.fade = hud::readFade(bytes, fx.world.time);
        if (types[place].name == "Damage") overlay.harm.receive(bytes, player.origin, fx.world.time);
        level->scoreboard.receive(types[place].name, bytes);
        library.deliver(types[place].name, bytes);
    } else if (message.type == abi::message::kWeaponAnimation) {
        effects::MessageReader in(bytes);
        const int sequence = in.byte();
        viewModel.animate(sequence, in.byte(), fx.world.time);
    } else if (message.type == abi::message::kIntermission) {
        level->intermission = true;
    } else if (message.type == abi::message::kDirector) {
        library.direct(bytes);
    } else if (message.type != abi::message::kTempEntity || bytes.empty()) {
        return;
    } else if (bytes[0] == abi::TE_TEXTMESSAGE) {
        if (const abi::Title* title = overlay.titles.receive(bytes.subspan(1))) {
            const std::string_view name = abi::textOf(title->name);
            library.deliver("HudText", {reinterpret_cast<const uint8_t*>(name.data()), name.size() + 1});
        }
    } else if (!effects::playMessage(fx, bytes) && unreadMessageKinds_.insert(bytes[0]).second) {
        logWarning("the game sent temp entity {}, which is unknown or cut short", bytes[0]);
    }
}

void Session::queueEvent(const protocol::Event& event) {
    if (events.size() < kMaxEvents) events.push_back({event, fx.world.time + event.delay});
}

std::optional<Barrel> Session::barrelOf(int entity) const {
    if (entity == player.index && view.weapon) return Barrel{view.weapon->fist.pose, view.weapon->muzzle};
    return fx.world.isPlayer(entity) ? level->drawer.player(entity).barrel : std::nullopt;
}

// One at a time, because a handler may queue or cancel others.
void Session::playDueEvents() {
    for (size_t played = 0; played < kMaxEvents; ++played) {
        const auto due =
            std::ranges::find_if(events, [&](const DueEvent& one) { return one.time <= fx.world.time; });
        if (due == events.end()) return;
        protocol::Event event = due->event;
        events.erase(due);

        // In co-op a handler takes all players but the first for monsters, which never duck.
        constexpr float kDuckUnits = 16;
        if (event.arguments.ducking != 0 && event.arguments.entity > maxClients())
            event.arguments.origin.z -= kDuckUnits;
        const std::vector<std::string>& names = level->info->events;
        shooter = barrelOf(event.arguments.entity);
        if (static_cast<size_t>(event.index) < names.size())
            library.playEvent(names[event.index], event.arguments);
        shooter.reset();
    }
}

void Session::drawThings(const EntityDrawer::Frame& frame) {
    EntityDrawer& drawer = level->drawer;
    std::vector<scene::Quad>& quads = frame.scene.effects;
    drawer.begin(frame);
    drawer.addServerEntities();

    library.placeView();
    abi::ClientEntity& self = fx.world.self();
    if (player.seesThroughOwnEyes()) {
        viewModel.place(view);
        viewModel.entity.current.effects |= self.current.effects & abi::effect::kMuzzleFlash;
        if (drawsViewModel_.value != 0 && player.clientData.health > 0) drawer.addViewModel(viewModel);
        drawer.addHeldModels();
        std::ranges::copy(viewModel.entity.attachments, self.attachments);  // Beams start at the gun.
        if (fx.world.isPresent(self)) lightFromPlayer(fx, self, view.torch.value_or(view.head));
    }

    library.addEntities();
    if (!library.moveTempEntities()) {
        fx.temps.move();
        for (abi::TempEntity* temp = fx.temps.active; temp != nullptr; temp = temp->next) {
            if ((temp->flags & abi::temp::kNoModel) == 0) drawer.addLoose(temp->entity);
        }
    }

    triangles.drawInMap(&quads);
    callIfPresent(library.call.drawSolidTriangles);
    drawer.addBeams();
    fx.beams.draw(quads);
    callIfPresent(library.call.drawBlendedTriangles);
    triangles.drawInMap(nullptr);
    fx.particles.drawAndMove(quads);
    fx.lights.shine(frame.scene);
    drawer.end();
}

void Session::drawNames(const protocol::Snapshot& snapshot, scene::Scene& scene) {
    if (!player.seesThroughOwnEyes()) return;
    hud::Canvas canvas(overlay.builtInFont(), overlay.canvas.shapes());
    for (const protocol::Member& member : snapshot.members) {
        if (member.slot == player.index || !fx.world.isPlayer(member.slot) ||
            !fx.world.isPresent(*fx.world.entity(member.slot)))
            continue;
        const Vec3 head = level->drawer.player(member.slot).figure.head().position;
        drawNameTag(member, head, view, fx.solids, canvas, scene.effects);
    }
}

void Session::drawHud(const protocol::Snapshot& snapshot, scene::Scene& scene) {
    overlay.harm.rules = level->info->rules;
    overlay.harm.follow(player.clientData.health, fx.world.time);
    if (overlay.harm.isDead() && keyNamer) overlay.goOnInput = keyNamer("+attack");
    overlay.begin(view);
    triangles.drawOnHud(&overlay.canvas.quads());
    callIfPresent(library.call.drawHud, fx.world.time, level->intermission);
    triangles.drawOnHud(nullptr);
    if (!snapshot.members.empty() && (wantsScores || level->intermission)) {
        overlay.finishWith(level->scoreboard, snapshot, view, scene);
    } else {
        overlay.finish(view, scene);
    }
}

}  // namespace fl::client::inline FL_WIDTH
