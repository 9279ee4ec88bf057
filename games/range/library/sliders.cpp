// Brushes that slide from one place to another, wait, and slide back: doors, lifts and buttons.
#include <algorithm>

#include "entity.h"

namespace fl::range {
namespace {

// A volume that uses its owner for as long as the player is in it.
class Sensor : public Entity {
public:
    using Entity::Entity;

    static void attach(const Entity& owner, const Box& volume) {
        abi::EntityVars& sensor = engine.createNamedEntity(engine.allocateString("sensor"))->vars;
        sensor.owner = owner.vars.edict;
        sensor.solid = abi::Solid::Trigger;
        engine.setSize(sensor.edict, volume.min, volume.max);
    }

    void touch(Entity& other) override {
        if (Entity* owner = of(vars.owner); owner != nullptr && other.isPlayer()) owner->use();
    }
};

class Slider : public Entity {
public:
    using Entity::Entity;

    bool setKey(std::string_view key, const char* value) override {
        if (key == "travel") {
            travel_ = parseVector(value);
        } else if (key == "wait") {
            waitSeconds_ = std::max(parseNumber(value), kShortestSeconds);
        } else {
            return Entity::setKey(key, value);
        }
        return true;
    }

    void spawn() override {
        vars.solid = abi::Solid::Bsp;
        vars.moveType = abi::MoveType::Push;
        if (vars.speed <= 0) vars.speed = 100;
        home_ = vars.origin;
        loadModel();
    }

    void use() override {
        if (state_ == State::Home || state_ == State::Returning) slide(State::Leaving);
        if (state_ == State::Away) thinkIn(waitSeconds_);
    }

    void think() override {
        if (state_ == State::Away) return slide(State::Returning);
        vars.velocity = Vec3(0);
        engine.setOrigin(vars.edict, destination());
        state_ = state_ == State::Leaving ? State::Away : State::Home;
        vars.frame = state_ == State::Away ? 1 : 0;  // Selects the "+a" textures.
        if (state_ == State::Away) {
            thinkIn(waitSeconds_);
            useTargets();
        }
    }

    // Nothing here crushes.
    void blocked() override { slide(state_ == State::Leaving ? State::Returning : State::Leaving); }

protected:
    Box boundsAtHome() const { return vars.bounds.movedBy(home_); }
    Vec3 travel() const { return travel_; }

private:
    enum class State { Home, Leaving, Away, Returning };

    static constexpr float kShortestSeconds = 0.01f;

    Vec3 destination() const { return state_ == State::Leaving ? home_ + travel_ : home_; }

    // The engine stops a pusher exactly at its next think, by the pusher's own clock.
    void thinkIn(float seconds) { vars.nextThink = vars.localTime + seconds; }

    void slide(State way) {
        state_ = way;
        const Vec3 offset = destination() - vars.origin;
        const float seconds = std::max(glm::length(offset) / vars.speed, kShortestSeconds);
        vars.velocity = offset / seconds;
        thinkIn(seconds);
    }

    State state_ = State::Home;
    Vec3 home_;
    Vec3 travel_;
    float waitSeconds_ = 2;
};

// Opens as the player comes near, unless it has a name for a button to open it by.
class Door : public Slider {
public:
    using Slider::Slider;

    void spawn() override {
        Slider::spawn();
        const Vec3 reach(96, 96, 0);
        if (vars.targetName == 0)
            Sensor::attach(*this, {boundsAtHome().min - reach, boundsAtHome().max + reach});
    }
};

// Rises once the player is well on it, and stays up until they have left its shaft.
class Lift : public Slider {
public:
    using Slider::Slider;

    void spawn() override {
        Slider::spawn();
        const Vec3 rim(26, 26, 0);
        const Box shaft = boundsAtHome().joinedWith(boundsAtHome().movedBy(travel()));
        Sensor::attach(*this, {shaft.min + rim, shaft.max - rim + Vec3(0, 0, 8)});
    }
};

class Button : public Slider {
public:
    using Slider::Slider;

    bool usableByHand() const override { return true; }
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): maps name these.
RANGE_ENTITY(sensor, Sensor)
RANGE_ENTITY(func_door, Door)
RANGE_ENTITY(func_plat, Lift)
RANGE_ENTITY(func_button, Button)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
