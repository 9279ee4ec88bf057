// Entities that stay as they are: the world, lights, walls, ladders, models, sprites and sounds.
#include "assets.h"
#include "entity.h"

namespace fl::range {
namespace {

constexpr const char* kLit = "m";
constexpr const char* kDark = "a";

class World : public Entity {
public:
    using Entity::Entity;

    // All else about the world is the engine's.
    void describe(Fields& fields) override {
        fields.text("classname", vars.className);
        fields.text("skyname", sky_);
    }

    void appear() override {
        engine.setCvarText("sv_skyname", textOf(sky_));
        engine.registerMessage(kStatusMessage, -1);
        for (const char* name : sound::kAll) engine.precacheSound(name);
        for (const char* name : model::kAll) engine.precacheModel(name);
        if (globals->maxClients > 1)
            for (const char* name : model::kOfPlayers) engine.precacheModel(name);
        engine.precacheModel(kFlashSprite);

        // The patterns that a light's `style` selects, at ten letters a second.
        engine.lightStyle(0, kLit);
        engine.lightStyle(1, "mmmmmmlmmmhmmmmmmmmkmimmmmm");     // A failing tube.
        engine.lightStyle(2, "aabdgjmprsrpmjgdba");              // A beacon.
        engine.lightStyle(3, "kklmmnoonnmmllmnnoopponmmllkjj");  // Light off water.
    }

private:
    abi::StringOffset sky_ = 0;
};

// Its light is baked into the map. One with a name has a style of its own, and so can be switched.
class Light : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("style", style_);
    }

    void spawn() override {
        if (vars.targetName == 0) remove();
    }

    void appear() override { engine.lightStyle(style_, vars.spawnFlags & kOff ? kDark : kLit); }

    void use() override {
        vars.spawnFlags ^= kOff;
        appear();
    }

private:
    static constexpr int kOff = 1;

    int style_ = 0;
};

// Brushes that need a render mode of their own, such as grates.
class Wall : public Entity {
public:
    using Entity::Entity;

    void spawn() override {
        vars.solid = abi::Solid::Bsp;
        vars.moveType = abi::MoveType::Push;
        vars.flags |= abi::flag::kWorldBrush;
    }
};

// The unseen space in which the player climbs.
class Ladder : public Entity {
public:
    using Entity::Entity;

    void spawn() override {
        vars.skin = abi::contents::kLadder;
        vars.moveType = abi::MoveType::Push;
        vars.effects = abi::effect::kNoDraw;
    }
};

// A model or sprite that nothing collides with.
class Ornament : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("radius", radius_);
    }

    void spawn() override { vars.bounds = Box{}.grownBy(radius_); }

private:
    float radius_ = 16;  // It is sent to the client while any of this much space is in sight.
};

// Plays the loop that its `message` names, for ever.
class Ambience : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("volume", volume_);
        fields("radius", radius_);
    }

    void appear() override {
        engine.precacheSound(textOf(vars.message));
        engine.emitAmbientSound(vars.edict, vars.origin, textOf(vars.message), volume_, 1000 / radius_, 0,
                                abi::sound::kNormalPitch);
    }

private:
    float volume_ = 1;
    float radius_ = 500;
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): maps name these.
RANGE_ENTITY(worldspawn, World)
RANGE_ENTITY(info_player_start, Entity)
RANGE_ENTITY(light, Light)
RANGE_ENTITY(func_wall, Wall)
RANGE_ENTITY(func_ladder, Ladder)
RANGE_ENTITY(env_model, Ornament)
RANGE_ENTITY(env_sprite, Ornament)
RANGE_ENTITY(ambient_generic, Ambience)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
