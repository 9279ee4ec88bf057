// What the player picks up, turns or breaks.
#include <algorithm>

#include "assets.h"
#include "effects.h"
#include "player.h"

namespace fl::range {
namespace {

// It is taken by touch, which is also how the engine's gestures take it, or by use.
class Pickup : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("radius", radius_);
    }

    void spawn() override {
        vars.solid = abi::Solid::Trigger;
        vars.model = engine.allocateString(modelName());
        vars.bounds = Box{}.grownBy(radius_);
    }

    Handling handling() const override { return Handling::Press; }

    void useByHand(Player& player) override { touch(player); }

    void touch(Player& player) override {
        if (vars.solid == abi::Solid::Not || !giveTo(player)) return;
        player.play(abi::Channel::Item, sound::kChime, 0.6f);
        useTargets();
        if (!isDeathmatch()) return remove();

        constexpr float kSecondsToReturn = 20;
        vars.solid = abi::Solid::Not;
        vars.effects = abi::effect::kNoDraw;
        vars.nextThink = globals->time + kSecondsToReturn;
    }

    void think() override {
        vars.solid = abi::Solid::Trigger;
        vars.effects = 0;
        engine.setOrigin(vars.edict, vars.origin);
    }

private:
    virtual const char* modelName() const = 0;

    // False if the player has no use for it.
    virtual bool giveTo(Player& player) const = 0;

    float radius_ = 24;
};

template <Weapon Kind>
class WeaponPickup : public Pickup {
public:
    using Pickup::Pickup;

private:
    const char* modelName() const override {
        constexpr std::array kModels{"", "models/w_wrench.mdl", "models/w_pistol.mdl",
                                     "models/w_scattergun.mdl"};
        return kModels[static_cast<size_t>(Kind)];
    }

    bool giveTo(Player& player) const override {
        player.weapons.give(player.vars, Kind);
        return true;
    }
};

class Shells : public Pickup {
public:
    using Pickup::Pickup;

private:
    const char* modelName() const override { return "models/shells.mdl"; }
    bool giveTo(Player& player) const override { return player.weapons.addShells(); }
};

class Medkit : public Pickup {
public:
    using Pickup::Pickup;

private:
    const char* modelName() const override { return "models/medkit.mdl"; }
    bool giveTo(Player& player) const override { return player.heal(30); }
};

// A wheel that turns while it is held. At the end of one turn it uses its targets.
class Valve : public Entity {
public:
    using Entity::Entity;

    void spawn() override {
        vars.model = engine.allocateString("models/valve.mdl");
        vars.bounds = Box{}.grownBy(14);
    }

    Handling handling() const override {
        return vars.angles.z < kOpenDegrees ? Handling::Hold : Handling::None;
    }

    void use() override {
        constexpr float kDegreesPerSecond = 240;
        constexpr float kCreakDegrees = 90;
        const float before = vars.angles.z;
        if (before >= kOpenDegrees) return;
        vars.angles.z = std::min(before + kDegreesPerSecond * globals->frameTime, kOpenDegrees);
        if (std::ceil(before / kCreakDegrees) < std::ceil(vars.angles.z / kCreakDegrees))
            play(abi::Channel::Body, sound::kCreak, 0.7f, engine.randomInteger(90, 110));
        if (vars.angles.z < kOpenDegrees) return;
        play(abi::Channel::Body, sound::kClunk);
        useTargets();
    }

private:
    static constexpr float kOpenDegrees = 360;
};

// Its `health` is the number of blows that it takes.
class Breakable : public Entity {
public:
    using Entity::Entity;

    void spawn() override {
        vars.solid = abi::Solid::Bsp;
        vars.moveType = abi::MoveType::Push;
    }

    void hit(int /*damage*/) override {
        const bool breaks = --vars.health <= 0;
        play(abi::Channel::Body, sound::kCrack, breaks ? 1 : 0.5f, breaks ? 85 : 130);
        if (!breaks) return;
        showPieces(vars.bounds.movedBy(vars.origin), model::kSplinter);
        useTargets();
        remove();
    }
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): maps name these.
RANGE_ENTITY(weapon_wrench, WeaponPickup<Weapon::Wrench>)
RANGE_ENTITY(weapon_pistol, WeaponPickup<Weapon::Pistol>)
RANGE_ENTITY(weapon_scattergun, WeaponPickup<Weapon::Scattergun>)
RANGE_ENTITY(ammo_shells, Shells)
RANGE_ENTITY(item_medkit, Medkit)
RANGE_ENTITY(item_valve, Valve)
RANGE_ENTITY(func_breakable, Breakable)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
