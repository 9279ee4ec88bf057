#include "lambdavr/game/server/campaign/level_state.h"

#include <algorithm>
#include <cstring>

#include "core/base/log.h"
#include "lambdavr/game/server/campaign/save_buffer.h"
#include "lambdavr/game/server/engine/engine.h"
#include "lambdavr/game/server/engine/level.h"

namespace fl::server::inline FL_WIDTH {
namespace {

using protocol::kPlayerIndex;

constexpr uint32_t kGlobal = abi::SavedEntity::kGlobal;
constexpr uint32_t kWithPlayer = abi::SavedEntity::kPlayer;

template <size_t Size>
std::string textIn(const char (&field)[Size]) {
    return {field, ::strnlen(field, Size)};
}

// If the buffer has a table of entities, this also marks those that would pass through each exit.
std::vector<saves::Exit> askForExits(Game& game, const SaveBuffer& buffer) {
    game.call.listAdjacentLevels();
    const int count = std::clamp(buffer.data.adjacentLevelCount, 0, abi::kMaxAdjacentLevels);
    std::vector<saves::Exit> exits;
    for (const abi::AdjacentLevel& level : std::span(buffer.data.adjacentLevels).first(count))
        exits.push_back({toLower(textIn(level.mapName)), textIn(level.landmarkName), level.landmarkOrigin});
    return exits;
}

// The library takes along only what can be seen from the landmark, and would leave the weapons of a player
// who cannot be.
bool goesWithPlayer(const Edict& entity, const Edict& player) {
    return &entity == &player ||
           (entity.vars.moveType == MoveType::Follow && entity.vars.aimEntity == &player);
}

void captureEntities(Engine& engine, saves::SavedLevel& level) {
    Game& game = engine.game;
    SaveBuffer buffer(game, level.map, engine.entities.count());
    for (abi::SavedEntity& row : buffer.entities) {
        Edict& entity = engine.entities[row.id];
        if (!entity.free && entity.privateData && !hasAny(entity.vars, flag::kKillMe)) row.edict = &entity;
    }
    level.exits = askForExits(game, buffer);

    for (abi::SavedEntity& row : buffer.entities) {
        saves::SavedEntity& saved = level.entities.emplace_back();
        if (!row.edict) continue;
        const int start = row.offset = buffer.data.used;
        buffer.data.currentEntity = row.id;
        game.call.save(row.edict, &buffer.data);
        if (buffer.data.used == start) continue;

        // Games rename some entities. One that cannot be made again must not spoil the whole save.
        const char* className = game.strings.at(row.edict->vars.className);
        if (!engine.library.factory(className)) {
            if (*className)
                logWarning("an entity is not saved, as the game exports no class \"{}\"", className);
            continue;
        }

        const bool withPlayer = goesWithPlayer(*row.edict, engine.entities.player());
        saved = {.className = className,
                 .globalName = game.strings.at(row.edict->vars.globalName),
                 .flags = row.flags | (withPlayer ? kWithPlayer : 0),
                 .offset = static_cast<uint32_t>(start),
                 .size = static_cast<uint32_t>(buffer.data.used - start)};
    }
    level.library = buffer.written();
}

// Entities refer to each other, so all of them exist before any is read.
class Restoration {
public:
    Restoration(Engine& engine, const saves::SavedLevel& level)
        : engine_(engine),
          level_(level),
          buffer_(engine.game, level.map, level.entities.size(), level.library) {
        for (abi::SavedEntity& row : buffer_.entities) {
            const saves::SavedEntity& saved = level.entities[row.id];
            row.offset = static_cast<int32_t>(saved.offset);
            row.size = static_cast<int32_t>(saved.size);
            row.flags = saved.flags;
            row.className = engine.game.intern(saved.className);
        }
    }

    void moveBy(Vec3 offset) { buffer_.data.landmarkOffset = offset; }

    // What references to the saved entity lead to.
    abi::Pointer<Edict>& operator[](size_t index) { return buffer_.entities[index].edict; }

    // Gives `slot` the saved entity's class, or frees it and returns null.
    Edict* construct(size_t index, Edict* slot) {
        if (!slot || engine_.entities.construct(*slot, buffer_.entities[index].className)) return slot;
        engine_.entities.remove(*slot);
        return nullptr;
    }

    int read(size_t index, Edict& into, bool global) {
        buffer_.seek(index);
        return engine_.game.call.restore(&into, &buffer_.data, global);
    }

    // False if the game no longer wants the entity.
    bool restore(size_t index) {
        Edict* entity = (*this)[index];
        if (!isLive(entity)) return false;
        if (read(index, *entity, false) < 0 || entity->free) {
            drop(index);
            return false;
        }
        engine_.contacts.link(*entity);
        return true;
    }

    // It goes when the level starts, so that references to it do not lead to a new entity in its slot.
    void drop(size_t index) { std::exchange((*this)[index], nullptr)->vars.flags |= flag::kKillMe; }

    saves::RestoredSections kept() const {
        saves::RestoredSections kept{.sections = level_.sections};
        for (const abi::SavedEntity& row : buffer_.entities)
            kept.entities.push_back(isLive(row.edict) ? engine_.entities.indexOf(*row.edict) : -1);
        return kept;
    }

private:
    Engine& engine_;
    const saves::SavedLevel& level_;
    SaveBuffer buffer_;
};

void restoreResources(Resources& resources, const saves::SavedLevel& level) {
    for (const std::string& model : level.models) resources.modelIndex(model);
    for (const abi::EntityState& state : level.staticEntities)
        if (resources.model(state.modelIndex)) resources.addStaticEntity(state);
    for (const protocol::StaticDecal& decal : level.staticDecals) {
        const bool valid = static_cast<size_t>(decal.decal) < resources.info().decals.size() &&
                           static_cast<size_t>(decal.entity) < level.entities.size() &&
                           static_cast<size_t>(decal.modelIndex) < resources.info().models.size();
        if (valid) resources.addStaticDecal(decal);
    }
}

Edict* localCopyOf(Entities& entities, const saves::SavedEntity& global) {
    Edict& found = entities.findByString(nullptr, "globalname", global.globalName.c_str());
    return &found == &entities.world() ? nullptr : &found;
}

// The library finds the local copy itself. The entity that it is handed only tells it the class.
void overlayGlobal(Engine& engine, Restoration& restoration, size_t index) {
    Edict* carrier = restoration.construct(index, engine.entities.create());
    if (!carrier) return;
    if (restoration.read(index, *carrier, true) > 0) {
        restoration[index] = carrier;
    } else {
        engine.entities.remove(*carrier);
    }
}

}  // namespace

saves::SavedLevel captureLevel(Engine& engine) {
    const protocol::LevelInfo& info = engine.resources.info();
    const Edict* camera = engine.player().camera();
    saves::SavedLevel level{
        .map = info.mapName,
        .mapChecksum = engine.resources.map()->checksum,
        .time = engine.game.time,
        .viewEntity = camera ? engine.entities.indexOf(*camera) : kPlayerIndex,
        .variables = engine.game.cvars.savedVariables(),
        .lightStyles = {engine.outbox.lightStyles.begin(), engine.outbox.lightStyles.end()},
        .models = info.models,
        .staticEntities = info.staticEntities,
        .staticDecals = info.staticDecals};
    captureEntities(engine, level);
    return level;
}

std::vector<saves::Exit> listExits(Engine& engine) {
    const SaveBuffer buffer(engine.game, engine.resources.info().mapName, 0);
    return askForExits(engine.game, buffer);
}

saves::RestoredSections restoreLevel(Engine& engine, const saves::SavedLevel& level, WithPlayer withPlayer) {
    engine.game.time = level.time;
    engine.game.cvars.restoreVariables(level.variables);
    for (size_t style = 0; style < level.lightStyles.size(); ++style)
        engine.outbox.setLightStyle(style, level.lightStyles[style]);
    restoreResources(engine.resources, level);

    Restoration restoration(engine, level);
    for (int index = 0; const saves::SavedEntity& saved : level.entities) {
        const bool isPlayers = index == kPlayerIndex || (saved.flags & kWithPlayer) != 0;
        if (!saved.className.empty() && (withPlayer == WithPlayer::Yes || !isPlayers))
            restoration[index] = restoration.construct(index, &engine.entities.createAt(index));
        ++index;
    }
    for (size_t index = 0; index < level.entities.size(); ++index) {
        restoration.restore(index);
        if (index == 0) fixWorld(engine);
    }
    if (withPlayer == WithPlayer::Yes && static_cast<size_t>(level.viewEntity) < level.entities.size())
        engine.player().setCamera(level.viewEntity > 0 ? restoration[level.viewEntity] : nullptr);
    // Valve's world asks for its opening darkness again, in which its monsters would not wait.
    engine.console.cvars().set("v_dark", "0");
    return restoration.kept();
}

saves::RestoredSections importEntities(Engine& engine, saves::SavedLevel& source,
                                       std::span<const Crossing> crossings) {
    Entities& entities = engine.entities;
    Restoration restoration(engine, source);

    std::vector<std::pair<size_t, Vec3>> travellers;
    for (size_t index = kPlayerIndex; index < source.entities.size(); ++index) {
        const saves::SavedEntity& saved = source.entities[index];
        const uint32_t flags = index == kPlayerIndex ? saved.flags & kWithPlayer : saved.flags;
        const auto crossing =
            std::ranges::find_if(crossings, [&](const Crossing& one) { return (one.flags & flags) != 0; });
        if (saved.className.empty() || crossing == crossings.end()) continue;
        travellers.emplace_back(index, crossing->offset);

        // Leading references to the local copy is what keeps a train under its riders.
        restoration[index] = index == kPlayerIndex   ? restoration.construct(index, &entities.player())
                             : saved.flags & kGlobal ? localCopyOf(entities, saved)
                                                     : restoration.construct(index, entities.create());
    }

    for (const auto& [index, offset] : travellers) {
        restoration.moveBy(offset);
        saves::SavedEntity& saved = source.entities[index];
        if (index != kPlayerIndex && (saved.flags & kGlobal)) {
            overlayGlobal(engine, restoration, index);
        } else if (restoration.restore(index)) {
            // Being in view of the landmark is no promise that the place exists in this map.
            const Vec3 centre = restoration[index]->vars.worldBounds.centre();
            if (!(saved.flags & kWithPlayer) &&
                engine.collision.contentsAt(centre) == abi::contents::kSolid) {
                restoration.drop(index);
            } else {
                saved = {};
            }
        }
    }

    saves::RestoredSections kept = restoration.kept();
    kept.offset = crossings.front().offset;
    kept.entities[0] = 0;
    return kept;
}

}  // namespace fl::server::inline FL_WIDTH
