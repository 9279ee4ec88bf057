// What the player walks into, picks up, turns or breaks.
#include <algorithm>

#include "assets.h"
#include "effects.h"
#include "player.h"

namespace fl::range {
namespace {

// A stretch of the course, with its advice and its echo.
class Zone : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("roomtype", roomType_);
    }

    void spawn() override {
        vars.solid = abi::Solid::Trigger;
        vars.effects = abi::effect::kNoDraw;
    }

    void touch(Player& player) override {
        player.advise(vars.message);
        player.enterRoom(roomType_);
    }

private:
    int roomType_ = 0;
};

class Finish : public Zone {
public:
    using Zone::Zone;

    void touch(Player& player) override {
        player.finish();
        useTargets();
        remove();
    }
};

template <Weapon Kind>
class Pickup : public Entity {
public:
    using Entity::Entity;

    void spawn() override {
        vars.solid = abi::Solid::Trigger;
        vars.model =
            engine.allocateString(Kind == Weapon::Pistol ? "models/w_pistol.mdl" : "models/w_wrench.mdl");
        vars.bounds = Box{}.grownBy(24);
    }

    void touch(Player& player) override {
        player.give(Kind);
        remove();
    }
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

    void hit() override {
        const bool breaks = --vars.health <= 0;
        play(abi::Channel::Body, sound::kCrack, breaks ? 1 : 0.5f, breaks ? 85 : 130);
        if (!breaks) return;
        showSplinters(vars.bounds.movedBy(vars.origin));
        useTargets();
        remove();
    }
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): maps name these.
RANGE_ENTITY(trigger_zone, Zone)
RANGE_ENTITY(trigger_finish, Finish)
RANGE_ENTITY(weapon_wrench, Pickup<Weapon::Wrench>)
RANGE_ENTITY(weapon_pistol, Pickup<Weapon::Pistol>)
RANGE_ENTITY(item_valve, Valve)
RANGE_ENTITY(func_breakable, Breakable)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
