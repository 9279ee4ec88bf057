// Unseen spaces that the player walks into, and the voice that they set off.
#include "player.h"

namespace fl::range {
namespace {

class Trigger : public Entity {
public:
    using Entity::Entity;

    void spawn() override {
        vars.solid = abi::Solid::Trigger;
        vars.effects = abi::effect::kNoDraw;
    }

    void touch(Player& /*player*/) override {
        useTargets();
        remove();
    }
};

// A stretch of the course, with its echo.
class Zone : public Trigger {
public:
    using Trigger::Trigger;

    void describe(Fields& fields) override {
        Entity::describe(fields);
        fields("roomtype", roomType_);
    }

    void touch(Player& player) override { player.enterRoom(roomType_); }

private:
    int roomType_ = 0;
};

// One that a deathmatch does without.
class CourseTrigger : public Trigger {
public:
    using Trigger::Trigger;

    void spawn() override { isDeathmatch() ? remove() : Trigger::spawn(); }
};

// Where a death leads back to. So that it is worth going back to, it mends the worst.
class Checkpoint : public CourseTrigger {
public:
    using CourseTrigger::CourseTrigger;

    void touch(Player& player) override {
        constexpr float kLeastHealth = 50;
        player.vars.health = glm::max(player.vars.health, kLeastHealth);
        engine.serverCommand("autosave\n");
        Trigger::touch(player);
    }
};

// The yard's line. That map has no exit there, and only its tunnel's landmark, so works begins with a copy
// of the room, as far from a landmark of that name.
class Finish : public CourseTrigger {
public:
    using CourseTrigger::CourseTrigger;

    void touch(Player& /*player*/) override { engine.changeLevel("works", "tunnel"); }
};

class End : public CourseTrigger {
public:
    using CourseTrigger::CourseTrigger;

    void touch(Player& player) override {
        forEachPlayer([](Player& each) { each.finish(); });
        Trigger::touch(player);
    }
};

// Says the file that its `message` names in every player's ear, in place of whatever was being said.
class Voice : public Entity {
public:
    using Entity::Entity;

    void appear() override { engine.precacheSound(textOf(vars.message)); }

    void use() override {
        if (isDeathmatch()) return;
        engine.emitSound(engine.entityAtIndex(1), abi::Channel::Stream, textOf(vars.message), 1, 0, 0,
                         abi::sound::kNormalPitch);
    }
};

}  // namespace

// NOLINTBEGIN(readability-identifier-naming): maps name these.
RANGE_ENTITY(trigger_once, Trigger)
RANGE_ENTITY(trigger_zone, Zone)
RANGE_ENTITY(trigger_autosave, Checkpoint)
RANGE_ENTITY(trigger_finish, Finish)
RANGE_ENTITY(trigger_end, End)
RANGE_ENTITY(env_voice, Voice)
// NOLINTEND(readability-identifier-naming)

}  // namespace fl::range
