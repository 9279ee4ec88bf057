// Brushes that slide from one place to another, wait, and slide back: doors, lifts, buttons, targets and
// water.
#include <algorithm>

#include "assets.h"
#include "player.h"

namespace fl::range {
namespace {

class Slider : public Entity {
public:
    using Entity::Entity;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("travel", travel_);
        fields("wait", waitSeconds_);
        fields("locks", locks_);
        fields("state", state_);
        fields.place("home", home_);
    }

    void spawn() override {
        vars.solid = abi::Solid::Bsp;
        vars.moveType = abi::MoveType::Push;
        if (vars.speed <= 0) vars.speed = 100;
        home_ = vars.origin;
    }

    void use() override {
        if (locks_ > 0) --locks_;
        if (locks_ > 0) return;
        if (state_ == State::Home || state_ == State::Returning) slide(State::Leaving);
        if (state_ == State::Away) linger();
    }

    void think() override {
        if (state_ == State::Away) return slide(State::Returning);
        vars.velocity = Vec3(0);
        engine.setOrigin(vars.edict, destination());
        state_ = state_ == State::Leaving ? State::Away : State::Home;
        vars.frame = state_ == State::Away ? 1 : 0;  // Selects the "+a" textures.
        soundStop();
        if (state_ == State::Away) {
            linger();
            useTargets();
        }
    }

    // Nothing here crushes.
    void blocked() override { slide(state_ == State::Leaving ? State::Returning : State::Leaving); }

protected:
    virtual void soundStart() const { play(abi::Channel::Body, sound::kMotor, 0.5f); }
    virtual void soundStop() const { play(abi::Channel::Body, sound::kClunk, 0.5f, 70); }

    Box boundsAtHome() const { return vars.bounds.movedBy(home_); }
    Vec3 travel() const { return travel_; }
    bool leaving() const { return state_ == State::Leaving; }

private:
    enum class State { Home, Leaving, Away, Returning };

    Vec3 destination() const { return leaving() ? home_ + travel_ : home_; }

    // The engine stops a pusher exactly at its next think, by the pusher's own clock.
    float thinkIn(float seconds) {
        seconds = std::max(seconds, 0.05f);
        vars.nextThink = vars.localTime + seconds;
        return seconds;
    }

    void linger() {
        if (waitSeconds_ >= 0) thinkIn(waitSeconds_);
    }

    void slide(State way) {
        state_ = way;
        const Vec3 offset = destination() - vars.origin;
        vars.velocity = offset / thinkIn(glm::length(offset) / vars.speed);
        soundStart();
    }

    State state_ = State::Home;
    Vec3 home_;
    Vec3 travel_;
    float waitSeconds_ = 2;  // Negative for ever.
    int locks_ = 0;          // It takes so many uses to move it.
};

// Opens as the player comes near, unless it has a name for others to open it by.
class Door : public Slider {
public:
    using Slider::Slider;

    void describe(Fields& fields) override {
        Slider::describe(fields);
        fields("reach", reach_);
    }

    void sense(const Player& player) override {
        const Vec3 reach(reach_, reach_, 0);
        const Box near{boundsAtHome().min - reach, boundsAtHome().max + reach};
        if (vars.targetName == 0 && near.overlaps(player.vars.worldBounds)) use();
    }

private:
    float reach_ = 96;
};

// Rises once the player is well on it, and stays up until they have left its shaft.
class Lift : public Slider {
public:
    using Slider::Slider;

    void sense(const Player& player) override {
        const Vec3 rim(26, 26, 0);
        const Box shaft = boundsAtHome().joinedWith(boundsAtHome().movedBy(travel()));
        if (Box{shaft.min + rim, shaft.max - rim + Vec3(0, 0, 8)}.overlaps(player.vars.worldBounds)) use();
    }
};

class Button : public Slider {
public:
    using Slider::Slider;

    Handling handling() const override { return Handling::Press; }

private:
    void soundStart() const override {
        if (leaving()) play(abi::Channel::Body, sound::kBeep, 0.6f);
    }
    void soundStop() const override {}
};

// Gives way at the first hit.
class Target : public Slider {
public:
    using Slider::Slider;

    void spawn() override {
        Slider::spawn();
        vars.health = 1;
    }

    void hit(int /*damage*/) override {
        vars.health = 0;
        use();
    }

private:
    void soundStart() const override { play(abi::Channel::Voice, sound::kBell); }
};

class Water : public Slider {
public:
    using Slider::Slider;

    void spawn() override {
        Slider::spawn();
        vars.solid = abi::Solid::Not;
        vars.skin = abi::contents::kWater;
    }

private:
    void soundStart() const override { play(abi::Channel::Body, sound::kWater, 1, 70); }
    void soundStop() const override { play(abi::Channel::Body, sound::kSplash, 0.5f, 60); }
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): maps name these.
RANGE_ENTITY(func_door, Door)
RANGE_ENTITY(func_plat, Lift)
RANGE_ENTITY(func_button, Button)
RANGE_ENTITY(func_target, Target)
RANGE_ENTITY(func_water, Water)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
