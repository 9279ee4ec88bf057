#include "lambdavr/game/server/party/scenes.h"

#include <algorithm>

#include "lambdavr/game/server/party/members.h"

namespace fl::server::inline FL_WIDTH {
namespace {

constexpr const char* kTargetName = "targetname";
constexpr std::string_view kTransition = "trigger_transition";

// It thinks in every frame for as long as it has the view.
bool isRunningCamera(const Engine& engine, const Edict* camera) {
    return isLive(camera) && camera->vars.nextThink > 0 && isOfClass(engine, *camera, "trigger_camera");
}

void setView(Player& player, Edict* camera, bool frozen) {
    player.setCamera(camera);
    player.entity.vars.flags = (player.entity.vars.flags & ~flag::kFrozen) | (frozen ? flag::kFrozen : 0);
}

}  // namespace

// An exit asks only whether the player in slot 1 is in its volume, and opens if it finds none. A save asks
// the same of each entity, and must see the volume.
Edict& findTargetForParty(Engine& engine, const Edict* previous, const char* name) {
    const auto isInside = [&](const Player& player) { return isInTransition(engine, player, name); };
    Edict* found = &engine.entities.findByString(previous, kTargetName, name);
    while (!engine.game.globals.saveData && isOfClass(engine, *found, kTransition) &&
           std::ranges::any_of(playing(engine), isInside))
        found = &engine.entities.findByString(found, kTargetName, name);

    engine.party.level.lastFound = found;
    if (isOfClass(engine, *found, "player_weaponstrip")) engine.party.level.strip = found;
    return *found;
}

bool isInTransition(Engine& engine, const Player& player, const char* name) {
    for (const Edict* found = nullptr;
         (found = &engine.entities.findByString(found, kTargetName, name)) != &engine.entities.world();) {
        if (isOfClass(engine, *found, kTransition) &&
            found->vars.worldBounds.overlaps(player.entity.vars.worldBounds))
            return true;
    }
    return false;
}

// A fade or a text may also be one player's own, such as that of a wound, and so it must come from the map.
bool isForParty(const Engine& engine, int messageType) {
    if (engine.game.rules != protocol::Rules::Coop) return false;
    const Edict* source = engine.party.level.lastFound;
    if (source && (isOfClass(engine, *source, "env_fade") || isOfClass(engine, *source, "game_text")))
        return true;

    const std::vector<protocol::MessageType>& types = engine.resources.info().messageTypes;
    const auto place = static_cast<size_t>(messageType - abi::message::kFirstUser);
    return place < types.size() && (types[place].name == "HudText" || types[place].name == "GameTitle");
}

bool isForParty(const Engine& engine, std::string_view clientCommand) {
    return engine.game.rules == protocol::Rules::Coop &&
           (clientCommand.starts_with("cd ") || clientCommand.starts_with("mp3 "));
}

void shareCamera(Engine& engine) {
    Party::Level& level = engine.party.level;
    const Edict* before = level.camera;
    if (!isRunningCamera(engine, level.camera)) level.camera = nullptr;
    for (const Player& player : engine.players.all()) {
        if (!player.joined() || player.camera() == before || !isRunningCamera(engine, player.camera()))
            continue;
        level.camera = player.camera();
        level.cameraFreezes = hasAny(player.entity.vars, flag::kFrozen);
    }
    if (!level.camera && !before) return;

    for (Player& player : engine.players.all()) {
        if (!player.joined() || (level.camera && player.camera() == level.camera)) continue;
        setView(player, level.camera, level.camera && level.cameraFreezes);
    }
}

}  // namespace fl::server::inline FL_WIDTH
