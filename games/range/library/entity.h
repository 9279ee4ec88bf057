// What every kind of entity shares. Each kind is a class, exported under the name that maps use for it.
#pragma once

#include <new>
#include <string_view>
#include <type_traits>

#include "engine.h"

namespace fl::range {

// An entity holds only numbers and engine handles, never a pointer to code. So it needs no destructor, and
// its state can be written to a save field by field.
class Entity {
public:
    explicit Entity(abi::EntityVars& variables) : vars(variables) {}

    // Null if the slot holds none of ours.
    static Entity* of(const abi::Edict* edict) {
        return edict != nullptr ? static_cast<Entity*>(edict->privateData) : nullptr;
    }

    // A line of the map, before spawn. False if the key means nothing to this kind.
    virtual bool setKey(std::string_view key, const char* value);

    virtual void spawn() {}
    virtual void think() {}  // At vars.nextThink.
    virtual void touch(Entity& /*other*/) {}
    virtual void blocked() {}

    // Another entity set it off, or the player's hand did.
    virtual void use() {}
    virtual bool usableByHand() const { return false; }

    bool isPlayer() const { return (vars.flags & abi::flag::kClient) != 0; }

    abi::EntityVars& vars;

protected:
    // The one that the map named.
    void loadModel() const;

    void useTargets() const;
};

// The next entity after `previous` (null at first) whose `field` is `value`, or null.
abi::Edict* findEntity(abi::Edict* previous, const char* field, const char* value);

// Whatever follows the last number that parses is zero.
Vec3 parseVector(std::string_view text);
int parseInteger(std::string_view text);

inline float parseNumber(std::string_view text) {
    return parseVector(text).x;
}

template <typename Kind>
Kind& construct(abi::EntityVars& vars) {
    static_assert(std::is_trivially_destructible_v<Kind>);
    return *new (engine.allocatePrivateData(vars.edict, sizeof(Kind))) Kind(vars);
}

}  // namespace fl::range

#define RANGE_EXPORT extern "C" [[gnu::visibility("default")]]

#define RANGE_ENTITY(className, Kind)                          \
    RANGE_EXPORT void className(::fl::abi::EntityVars* vars) { \
        ::fl::range::construct<Kind>(*vars);                   \
    }
