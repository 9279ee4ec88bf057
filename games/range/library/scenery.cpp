// Entities that stay where they are: the world, lights, walls, models and sprites.
#include "entity.h"

namespace fl::range {
namespace {

constexpr const char* kLit = "m";
constexpr const char* kDark = "a";

class World : public Entity {
public:
    using Entity::Entity;

    bool setKey(std::string_view key, const char* value) override {
        if (key != "skyname") return Entity::setKey(key, value);
        engine.setCvarText("sv_skyname", value);
        return true;
    }

    // The patterns that a light's `style` selects, at ten letters a second.
    void spawn() override {
        engine.lightStyle(0, kLit);
        engine.lightStyle(1, "mmmmmmlmmmhmmmmmmmmkmimmmmm");     // A failing tube.
        engine.lightStyle(2, "aabdgjmprsrpmjgdba");              // A beacon.
        engine.lightStyle(3, "kklmmnoonnmmllmnnoopponmmllkjj");  // Light off water.
    }
};

// Its light is baked into the map. One with a name has a style of its own, and so can be switched.
class Light : public Entity {
public:
    using Entity::Entity;

    bool setKey(std::string_view key, const char* value) override {
        if (key != "style") return Entity::setKey(key, value);
        style_ = parseInteger(value);
        return true;
    }

    void spawn() override {
        if (vars.targetName == 0) {
            vars.flags |= abi::flag::kKillMe;
            return;
        }
        shine((vars.spawnFlags & kStartsOff) == 0);
    }

    void use() override { shine(!on_); }

private:
    static constexpr int kStartsOff = 1;

    void shine(bool on) {
        on_ = on;
        engine.lightStyle(style_, on ? kLit : kDark);
    }

    int style_ = 0;
    bool on_ = false;
};

// Brushes that need a render mode of their own, such as grates.
class Wall : public Entity {
public:
    using Entity::Entity;

    void spawn() override {
        vars.solid = abi::Solid::Bsp;
        vars.moveType = abi::MoveType::Push;
        vars.flags |= abi::flag::kWorldBrush;
        loadModel();
    }
};

// A model or sprite that nothing collides with. The client keeps a looping sequence going by itself.
class Ornament : public Entity {
public:
    using Entity::Entity;

    bool setKey(std::string_view key, const char* value) override {
        if (key != "radius") return Entity::setKey(key, value);
        radius_ = parseNumber(value);
        return true;
    }

    void spawn() override {
        loadModel();
        engine.setSize(vars.edict, Vec3(-radius_), Vec3(radius_));
        vars.frameRate = 1;
        vars.animationTime = globals->time;
    }

private:
    float radius_ = 16;  // It is sent to the client while any of this much space is in sight.
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): maps name these.
RANGE_ENTITY(worldspawn, World)
RANGE_ENTITY(info_player_start, Entity)
RANGE_ENTITY(light, Light)
RANGE_ENTITY(func_wall, Wall)
RANGE_ENTITY(env_model, Ornament)
RANGE_ENTITY(env_sprite, Ornament)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
