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
void markPlayers(Engine& engine, saves::SavedLevel& level) {
    Entities& entities = engine.entities;
    saves::Seating seating{static_cast<int32_t>(entities.playerSlots().size())};
    for (const Edict& player : entities.playerSlots()) {
        const int slot = entities.indexOf(player);
        if (level.entities[slot].className.empty()) continue;
        level.entities[slot].flags |= kWithPlayer;
        saves::Seating::Guest guest{engine.party.identities[slot], slot};
        for (const Edict* carried : carriedBy(engine, player))
            level.entities[guest.carried.emplace_back(entities.indexOf(*carried))].flags |= kWithPlayer;
        if (slot != kPlayerIndex) seating.guests.push_back(std::move(guest));
    }
    saves::setSeating(level, seating);
}

// A guest who has left is not saved, but can still be referred to.
void captureEntities(Engine& engine, saves::SavedLevel& level) {
    SaveBuffer buffer(engine.game, level.map, engine.entities.count());
    for (abi::SavedEntity& row : buffer.entities) {
        Edict& entity = engine.entities[row.id];
        if (entity.privateData && !hasAny(entity.vars, flag::kKillMe) &&
            (!entity.free || engine.entities.isPlayerSlot(row.id)))
            row.edict = &entity;
    }
    level.exits = askForExits(engine.game, buffer);
    for (size_t row = 0; row < buffer.entities.size(); ++row)
        level.entities.push_back(saveEntity(engine, buffer, row));
    level.library = buffer.written();
    markPlayers(engine, level);
}

// Which of a saved level's entities are players or go with one, and the slots that those players have now.
class SavedPlayers {
public:
    SavedPlayers(Engine& engine, const saves::SavedLevel& level)
        : engine_(engine), seating_(saves::seatingOf(level)), slots_(level.entities.size()) {
        for (size_t index = kPlayerIndex; index < slots_.size(); ++index) {
            const bool isHosts =
                index == kPlayerIndex || (!isPlayer(index) && level.entities[index].flags & kWithPlayer);
            slots_[index] = isHosts ? kPlayerIndex : isPlayer(index) ? kAbsent : kNobody;
        }
        for (const saves::Seating::Guest& guest : seating_.guests) {
            const int slot = level.entities[guest.slot].className.empty() ? kAbsent : slotOf(guest.identity);
            slots_[guest.slot] = slot;
            for (const int32_t carried : guest.carried) slots_[carried] = slot;
        }
    }

    bool isPlayer(size_t index) const {
        return index >= kPlayerIndex && std::cmp_less_equal(index, seating_.slots);
    }
    bool isOfPlayer(size_t index) const { return slots_[index] != kNobody; }
    bool isOfAbsentPlayer(size_t index) const { return slots_[index] == kAbsent; }

    // The host takes the place of an absent guest: libraries use an owner or an activator unchecked.
    Edict& entityFor(size_t player) const {
        return engine_.entities[isOfAbsentPlayer(player) ? kPlayerIndex : slots_[player]];
    }

private:
    static constexpr int kNobody = 0;
    static constexpr int kAbsent = -1;

    int slotOf(const std::string& identity) const {
        const auto& identities = engine_.party.identities;
        const auto slot = static_cast<int>(std::ranges::find(identities, identity) - identities.begin());
        return slot > kPlayerIndex && engine_.entities.isPlayerSlot(slot) ? slot : kAbsent;
    }

    Engine& engine_;
    saves::Seating seating_;
    std::vector<int> slots_;
};

// Entities refer to each other, so all of them exist before any is read.
class Restoration {
public:
    Restoration(Engine& engine, std::string_view map, std::span<const saves::SavedEntity> entities,
                const saves::LibraryData& library)
        : engine_(engine), buffer_(engine.game, map, entities.size(), library) {
        for (abi::SavedEntity& row : buffer_.entities) {
            const saves::SavedEntity& saved = entities[row.id];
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

    saves::RestoredSections kept(const saves::Sections& sections) const {
        saves::RestoredSections kept{.sections = sections};
        for (const abi::SavedEntity& row : buffer_.entities)
            kept.entities.push_back(isLive(row.edict) ? engine_.entities.indexOf(*row.edict) : -1);
        return kept;
    }

private:
    Engine& engine_;
    SaveBuffer buffer_;
};

void restoreResources(Resources& resources, const saves::SavedLevel& level) {
    for (const std::string& model : level.models) resources.modelIndex(model);
    for (const abi::EntityState& state : level.staticEntities)
        if (resources.model(state.modelIndex)) resources.addStaticEntity(state);
}

void restoreStaticDecals(Engine& engine, const saves::SavedLevel& level, Restoration& restoration) {
    Resources& resources = engine.resources;
    for (protocol::StaticDecal decal : level.staticDecals) {
        const bool valid = static_cast<size_t>(decal.decal) < resources.info().decals.size() &&
                           static_cast<size_t>(decal.entity) < level.entities.size() &&
                           static_cast<size_t>(decal.modelIndex) < resources.info().models.size();
        if (!valid) continue;
        if (const Edict* holder = restoration[decal.entity]) decal.entity = engine.entities.indexOf(*holder);
        resources.addStaticDecal(decal);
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

std::vector<Edict*> carriedBy(Engine& engine, const Edict& player) {
    std::vector<Edict*> carried;
    for (Edict& entity : engine.entities.slots().subspan(1 + engine.entities.playerSlots().size())) {
        if (!entity.free && entity.vars.moveType == MoveType::Follow && entity.vars.aimEntity == &player)
            carried.push_back(&entity);
    }
    return carried;
}

saves::SavedEntity saveEntity(Engine& engine, SaveBuffer& buffer, size_t row) {
    Game& game = engine.game;
    abi::SavedEntity& written = buffer.entities[row];
    Edict* entity = written.edict;
    if (!isLive(entity) || hasAny(entity->vars, flag::kKillMe)) return {};
    const int start = written.offset = buffer.data.used;
    buffer.data.currentEntity = written.id;
    game.call.save(entity, &buffer.data);
    if (buffer.data.used == start) return {};

    // Games rename some entities. One that cannot be made again must not spoil the whole save.
    const char* className = game.strings.at(entity->vars.className);
    if (!engine.library.factory(className)) {
        if (*className) logWarning("an entity is not saved, as the game exports no class \"{}\"", className);
        return {};
    }
    return {.className = className,
            .globalName = game.strings.at(entity->vars.globalName),
            .flags = written.flags,
            .offset = static_cast<uint32_t>(start),
            .size = static_cast<uint32_t>(buffer.data.used - start)};
}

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

    Entities& entities = engine.entities;
    const SavedPlayers players(engine, level);
    Restoration restoration(engine, level.map, level.entities, level.library);
    std::vector<size_t> displaced;
    for (size_t index = 0; index < level.entities.size(); ++index) {
        const bool leftOut =
            withPlayer == WithPlayer::Yes ? players.isOfAbsentPlayer(index) : players.isOfPlayer(index);
        if (players.isPlayer(index) && withPlayer == WithPlayer::Yes)
            restoration[index] = &players.entityFor(index);
        if (leftOut || level.entities[index].className.empty()) continue;
        if (players.isPlayer(index)) {
            restoration[index] = restoration.construct(index, restoration[index]);
        } else if (entities.isPlayerSlot(static_cast<int>(index))) {
            displaced.push_back(index);
        } else {
            restoration[index] = restoration.construct(index, &entities.createAt(static_cast<int>(index)));
        }
    }
    for (const size_t index : displaced) restoration[index] = restoration.construct(index, entities.create());
    restoreStaticDecals(engine, level, restoration);

    for (size_t index = 0; index < level.entities.size(); ++index) {
        if (!players.isOfAbsentPlayer(index)) restoration.restore(index);
        if (index == 0) fixWorld(engine);
    }
    if (withPlayer == WithPlayer::Yes && static_cast<size_t>(level.viewEntity) < level.entities.size())
        engine.player().setCamera(level.viewEntity > 0 ? restoration[level.viewEntity] : nullptr);
    // Valve's world asks for its opening darkness again, in which its monsters would not wait.
    engine.console.cvars().set("v_dark", "0");
    return restoration.kept(level.sections);
}

saves::RestoredSections importEntities(Engine& engine, saves::SavedLevel& source,
                                       std::span<const Crossing> crossings) {
    Entities& entities = engine.entities;
    const SavedPlayers players(engine, source);
    Restoration restoration(engine, source.map, source.entities, source.library);

    std::vector<std::pair<size_t, Vec3>> travellers;
    for (size_t index = kPlayerIndex; index < source.entities.size(); ++index) {
        const saves::SavedEntity& saved = source.entities[index];
        const uint32_t flags = players.isPlayer(index) ? saved.flags & kWithPlayer : saved.flags;
        const auto crossing =
            std::ranges::find_if(crossings, [&](const Crossing& one) { return (one.flags & flags) != 0; });
        if (players.isOfAbsentPlayer(index)) {
            if (players.isPlayer(index)) restoration[index] = &players.entityFor(index);
            continue;
        }
        if (saved.className.empty() || crossing == crossings.end()) continue;
        travellers.emplace_back(index, crossing->offset);

        // Leading references to the local copy is what keeps a train under its riders.
        restoration[index] = players.isPlayer(index) ? restoration.construct(index, &players.entityFor(index))
                             : saved.flags & kGlobal ? localCopyOf(entities, saved)
                                                     : restoration.construct(index, entities.create());
    }

    for (const auto& [index, offset] : travellers) {
        restoration.moveBy(offset);
        saves::SavedEntity& saved = source.entities[index];
        if (!players.isPlayer(index) && (saved.flags & kGlobal)) {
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

    saves::RestoredSections kept = restoration.kept(source.sections);
    kept.offset = crossings.front().offset;
    kept.entities[0] = 0;
    return kept;
}

void restoreKit(Engine& engine, const saves::Kit& kit, Edict& player) {
    Restoration restoration(engine, engine.resources.info().mapName, kit.entities, kit.library);
    for (size_t row = kPlayerIndex; row < kit.entities.size(); ++row) {
        if (kit.entities[row].className.empty()) continue;
        restoration[row] =
            restoration.construct(row, row == kPlayerIndex ? &player : engine.entities.create());
    }
    for (size_t row = kPlayerIndex; row < kit.entities.size(); ++row) restoration.restore(row);
}

}  // namespace fl::server::inline FL_WIDTH
