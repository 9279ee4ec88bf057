// What every kind of entity shares. Each kind is a class, exported under the name that maps use for it.
#pragma once

#include <new>
#include <type_traits>

#include "../shared.h"
#include "fields.h"

namespace fl::range {

class Player;

// An entity's state is numbers and text, so it needs no destructor and means the same after a load. What can
// cross to another level holds no time on the level's clock.
class Entity {
public:
    enum class Handling { None, Press, Hold };

    explicit Entity(abi::EntityVars& variables) : vars(variables) {}

    // Null if the slot holds none of ours.
    static Entity* of(const abi::Edict* edict) {
        return edict != nullptr && !edict->free ? static_cast<Entity*>(edict->privateData) : nullptr;
    }

    virtual void describe(Fields& fields);

    // Once in its life, after the map's keys have been read.
    virtual void spawn() {}

    // After spawning, and after each restore: tells the engine all that a save does not hold.
    virtual void appear();

    // The player has come from a map that has this entity too, under the same `globalname`.
    virtual void takeOver(const Entity& /*twin*/) {}

    virtual void think() {}  // At vars.nextThink.
    virtual void blocked() {}
    virtual void touch(Player& /*player*/) {}
    virtual void sense(const Player& /*player*/) {}  // Every frame, for each living player.
    virtual void hit(int /*damage*/) {}              // By a weapon.

    virtual void use() {}  // Another entity set it off.
    virtual void useByHand(Player& /*player*/) { use(); }
    virtual Handling handling() const { return Handling::None; }

    bool is(std::string_view className) const { return className == textOf(vars.className); }
    bool isPlayer() const { return (vars.flags & abi::flag::kClient) != 0; }

    void play(abi::Channel channel, const char* sound, float volume = 1, int pitch = 100,
              int flags = 0) const;

    abi::EntityVars& vars;

protected:
    void useTargets() const;
    void remove();
};

template <typename Visit>
void forEachEntity(const Visit& visit) {
    for (int index = 1; index < globals->maxEntities; ++index) {
        if (Entity* entity = Entity::of(engine.entityAtIndex(index))) visit(*entity);
    }
}

// The first whose `field` is `value`, or null.
Entity* findEntity(const char* field, const char* value);

template <typename Kind>
Kind& construct(abi::EntityVars& vars) {
    static_assert(std::is_trivially_destructible_v<Kind>);
    return *new (engine.allocatePrivateData(vars.edict, sizeof(Kind))) Kind(vars);
}

}  // namespace fl::range

#define RANGE_ENTITY(className, Kind)                          \
    RANGE_EXPORT void className(::fl::abi::EntityVars* vars) { \
        ::fl::range::construct<Kind>(*vars);                   \
    }
