#include "lambdavr/game/server/campaign/arrival.h"

#include "core/base/text.h"
#include "lambdavr/game/server/engine/engine.h"

namespace fl::server::inline FL_WIDTH {
namespace {

void moveOutOfWalls(Engine& engine, Edict& player) {
    constexpr int kFarthest = 32;
    if (player.vars.moveType == MoveType::Noclip) return;
    const auto isFree = [&](Vec3 offset) {
        const Vec3 place = player.vars.origin + offset;
        return !engine.collision.trace(Mover::of(player, Obstacles::Brushes), place, place).startSolid;
    };
    if (isFree(Vec3(0))) return;

    // Out of a wall, an edge or a corner.
    std::optional<Vec3> nearest;
    for (int distance = 1; distance <= kFarthest; ++distance) {
        for (int way = 0; way < 27; ++way) {
            const Vec3 offset((glm::ivec3(way % 3, way / 3 % 3, way / 9) - 1) * distance);
            if ((!nearest || glm::length(offset) < glm::length(*nearest)) && isFree(offset)) nearest = offset;
        }
    }
    player.vars.origin += nearest.value_or(Vec3(0));
    engine.contacts.link(player);
}

// Only the library knows where an entity leads, so the map's text is asked, by the entity's brush model.
void muteExitsUnder(Engine& engine, const Box& player, std::string_view map) {
    for (const goldsrc::MapEntity& exit : engine.resources.map()->entities) {
        if (exit.value("classname") != "trigger_changelevel" || !equalsIgnoringCase(exit.value("map"), map))
            continue;
        engine.entities.forEachIn(Layer::Trigger, player, [&](Edict& trigger) {
            if (engine.game.strings.at(trigger.vars.model) == exit.value("model"))
                engine.contacts.mute(trigger);
        });
    }
}

}  // namespace

void movePlayersOutOfWalls(Engine& engine) {
    for (Edict& player : engine.entities.playerSlots())
        if (player.privateData) moveOutOfWalls(engine, player);
}

void muteExitsUnderPlayers(Engine& engine, std::string_view map) {
    for (const Edict& player : engine.entities.playerSlots())
        if (player.privateData) muteExitsUnder(engine, player.vars.worldBounds, map);
}

}  // namespace fl::server::inline FL_WIDTH
