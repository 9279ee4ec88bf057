// The array of edicts: the world, the players, then all the rest. It makes, frees and finds them.
#pragma once

#include <span>
#include <unordered_map>

#include "lambdavr/game/server/state/game.h"
#include "lambdavr/game/server/state/spatial_index.h"

namespace fl::libraries::inline FL_WIDTH {
class GameLibrary;
}

namespace fl::server::inline FL_WIDTH {

class Entities {
public:
    Entities(Game& game, const libraries::GameLibrary& library);

    // Frees every entity, telling the library.
    void clear();

    // Starts a level with a blank world and players. Passing `limit` entities raises a fault.
    void beginLevel(int limit, const Box& extent, int playerSlots);

    Edict* create();

    // For restoring a level: this very slot, which is below abi::kMaxEntities. It raises the level's limit if
    // need be.
    Edict& createAt(int index);

    // Gives a new entity its class's private data. False, with one log line, if there is no such class.
    bool construct(Edict& entity, abi::StringOffset className);

    // The world and the players stay.
    void remove(Edict& entity);

    void* allocatePrivateData(Edict& entity, size_t size);
    void freePrivateData(Edict& entity);

    // Outside the library: releases freed private data, which it may use until the call that freed it ends.
    void releaseFreedData() { freedData_.clear(); }

    Edict& operator[](int index) { return edicts_[index]; }
    Edict& world() { return edicts_[0]; }
    Edict& player() { return edicts_[acting_]; }  // The one who is acting.
    int actingSlot() const { return acting_; }

    // Those of all players, from slot 1. One that nobody has is without private data.
    std::span<Edict> playerSlots() { return std::span(edicts_).subspan(1, playerSlots_); }
    bool isPlayerSlot(int index) const { return index >= 1 && index <= playerSlots_; }

    int indexOf(const Edict& entity) const { return static_cast<int>(&entity - edicts_.data()); }

    // The slots that have been used on this level, free ones among them.
    std::span<Edict> slots() { return std::span(edicts_).first(count_); }
    int count() const { return count_; }
    int liveCount() const;

    // These go on after `previous`, and end with the world.
    Edict& findByString(const Edict* previous, std::string_view field, const char* value);
    Edict& findInSphere(const Edict* previous, Vec3 centre, float radius);

    // Records the entity's present world bounds.
    void place(const Edict& entity, Layer layer) {
        index_.place(indexOf(entity), layer, entity.vars.worldBounds);
    }

    // Visits those whose world bounds overlap `box`, but never the world. `visit` may move or remove any.
    template <typename Visit>
    void forEachIn(Layer layer, const Box& box, Visit visit) {
        index_.forEachNear(layer, box, [&](int index) {
            Edict& entity = edicts_[index];
            if (!entity.free && entity.vars.worldBounds.overlaps(box)) visit(entity);
        });
    }

private:
    friend class Acting;

    using Memory = libraries::SharedPtr<std::byte>;

    struct Slot {
        Memory privateData;
        double restsUntil = 0;
    };

    Edict& occupy(int index);
    abi::EntityFactory factoryOf(const char* className);

    Game& game_;
    const libraries::GameLibrary& library_;
    libraries::SharedVector<Edict> edicts_;
    std::vector<Slot> slots_;
    int count_ = 0;
    int playerSlots_ = 1;
    int acting_ = protocol::kPlayerIndex;
    SpatialIndex index_;
    std::vector<Memory> freedData_;
    std::unordered_map<std::string, abi::EntityFactory> factories_;
};

// While it lasts, "the player" is the one in that slot: the library's calls do not say whom they are about.
// At other times it is the one in slot 1.
class Acting {
public:
    Acting(Entities& entities, int slot) : acting_(entities.acting_), before_(std::exchange(acting_, slot)) {}
    Acting(const Acting&) = delete;
    Acting& operator=(const Acting&) = delete;
    ~Acting() { acting_ = before_; }

private:
    int& acting_;
    int before_;
};

}  // namespace fl::server::inline FL_WIDTH
